//! A slow network in memory. A real game would use `ggrs::UdpNonBlockingSocket` in its place.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use ggrs::{Message, NonBlockingSocket, PlayerHandle};
use simulation::PLAYERS;

/// The ticks that a packet takes, which is 200 ms.
pub const LATENCY: usize = 12;

/// It counts ticks and not real time, so every run is the same.
#[derive(Clone, Default)]
pub struct Wire {
    now: Rc<Cell<usize>>,
    /// For each player, the packets on their way there and when they arrive.
    packets: Rc<RefCell<[Vec<(usize, Message)>; PLAYERS]>>,
}

impl Wire {
    pub fn socket(&self, player: PlayerHandle) -> Socket {
        Socket { wire: self.clone(), player }
    }

    pub fn tick(&self) {
        self.now.set(self.now.get() + 1);
    }
}

pub struct Socket {
    wire: Wire,
    player: PlayerHandle,
}

impl NonBlockingSocket<PlayerHandle> for Socket {
    fn send_to(&mut self, message: &Message, &to: &PlayerHandle) {
        // The handshake, before the first tick, takes no time.
        let now = self.wire.now.get();
        self.wire.packets.borrow_mut()[to].push((now + LATENCY.min(now), message.clone()));
    }

    fn receive_all_messages(&mut self) -> Vec<(PlayerHandle, Message)> {
        let packets = &mut self.wire.packets.borrow_mut()[self.player];
        let arrived = packets.extract_if(.., |(due, _)| *due <= self.wire.now.get());
        arrived.map(|(_, message)| (1 - self.player, message)).collect()
    }
}
