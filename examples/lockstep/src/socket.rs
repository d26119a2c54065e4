//! An in-memory network that delays, reorders and drops packets. A real game would use
//! `ggrs::UdpNonBlockingSocket` or a WebRTC socket in its place.

use std::cell::RefCell;
use std::rc::Rc;

use fixgen::StateHash;
use ggrs::{Message, NonBlockingSocket, PlayerHandle};

/// A packet takes between these many ticks, which is 200 to 300 ms.
const LATENCY: [u32; 2] = [12, 18];

/// The packets in flight. It counts ticks and not real time, so every run is the same.
#[derive(Clone, Default)]
pub struct Network(Rc<RefCell<Wire>>);

#[derive(Default)]
struct Wire {
    /// `None` while packets arrive at once, for the handshake.
    tick: Option<u32>,
    packets: Vec<Packet>,
}

struct Packet {
    from: PlayerHandle,
    to: PlayerHandle,
    due: Option<u32>,
    message: Message,
}

impl Network {
    /// The socket whose address is `player`.
    pub fn socket(&self, player: PlayerHandle) -> Socket {
        Socket { network: self.clone(), player }
    }

    /// Sets the time. From the first call on, the network is a bad one.
    pub fn set_tick(&self, tick: u32) {
        self.0.borrow_mut().tick = Some(tick);
    }
}

/// One peer's end of a [`Network`].
pub struct Socket {
    network: Network,
    player: PlayerHandle,
}

impl NonBlockingSocket<PlayerHandle> for Socket {
    fn send_to(&mut self, message: &Message, &to: &PlayerHandle) {
        let mut wire = self.network.0.borrow_mut();
        let mut due = None;
        if let Some(tick) = wire.tick {
            let luck = ((tick, to).state_hash() >> 24) as u32;
            if luck.is_multiple_of(10) {
                return;
            }
            // It builds up from nothing, so that the peers start level.
            let delay = LATENCY[0] + luck % (LATENCY[1] - LATENCY[0] + 1);
            due = Some(tick + delay.min(tick));
        }
        wire.packets.push(Packet { from: self.player, to, due, message: message.clone() });
    }

    fn receive_all_messages(&mut self) -> Vec<(PlayerHandle, Message)> {
        let Wire { tick, packets } = &mut *self.network.0.borrow_mut();
        let arrived =
            packets.extract_if(.., |packet| packet.to == self.player && packet.due <= *tick);
        arrived.map(|packet| (packet.from, packet.message)).collect()
    }
}
