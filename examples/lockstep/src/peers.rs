//! A match between two peers, each of which guesses the other's buttons and rolls back.

use std::error::Error;
use std::time::Duration;

use fixgen::StateHash;
use ggrs::{
    DesyncDetection, GgrsError, GgrsEvent, P2PSession, PlayerHandle, PlayerType, SessionBuilder,
    SessionState,
};
use lockstep_simulation::PLAYERS;

use crate::bot::Bot;
use crate::game::{Game, Netcode, Step};
use crate::socket::Network;

/// Frames between a press and its effect, which hide a part of the latency.
const INPUT_DELAY: usize = 2;
/// The most frames that a peer runs ahead of what it knows.
const MAX_PREDICTION: usize = 24;

/// One player's machine.
struct Peer {
    player: PlayerHandle,
    session: P2PSession<Netcode>,
    game: Game,
    bot: Bot,
}

impl Peer {
    fn new(player: PlayerHandle, network: &Network, step: Step) -> Result<Self, GgrsError> {
        let other = 1 - player;
        let session = SessionBuilder::new()
            .with_input_delay(INPUT_DELAY)
            .with_max_prediction_window(MAX_PREDICTION)
            .with_desync_detection_mode(DesyncDetection::On { interval: 1 })
            // Both peers are in this process, so a pause of it is no reason to give up.
            .with_disconnect_timeout(Duration::from_secs(3600))
            .add_player(PlayerType::Local, player)?
            .add_player(PlayerType::Remote(other), other)?
            .start_p2p_session(network.socket(player))?;
        Ok(Self { player, session, game: Game::new(step), bot: Bot::default() })
    }

    /// One turn of the game loop.
    fn tick(&mut self) -> Result<(), Box<dyn Error>> {
        let buttons = self.bot.buttons(&self.game.world, self.player);
        self.session.add_local_input(self.player, buttons)?;
        self.game.fulfil(self.session.advance_frame()?);
        // A real game also obeys `WaitRecommendation`, which goes by the wall clock.
        for event in self.session.events() {
            if let GgrsEvent::DesyncDetected { frame, .. } = event {
                return Err(format!("ggrs found a desync at frame {frame}").into());
            }
        }
        Ok(())
    }

    /// The number of frames that were played with everyone's real buttons.
    fn confirmed(&self) -> usize {
        self.game.history.len().min((self.session.confirmed_frame() + 1) as usize)
    }
}

/// Plays until both peers have confirmed so many `frames`, and fails at the first that differs.
pub fn play(steps: [Step; PLAYERS], frames: usize) -> Result<[Game; PLAYERS], Box<dyn Error>> {
    let (network, [first, second]) = (Network::default(), steps);
    let mut peers = [Peer::new(0, &network, first)?, Peer::new(1, &network, second)?];
    while peers.iter().any(|peer| peer.session.current_state() != SessionState::Running) {
        peers.iter_mut().for_each(|peer| peer.session.poll_remote_clients());
    }

    let (mut tick, mut agreed) = (0, 0);
    while agreed < frames {
        network.set_tick(tick);
        tick += 1;
        peers.iter_mut().try_for_each(Peer::tick)?;
        // ggrs's own check travels in packets, which can be lost. This one sees every frame.
        while peers.iter().all(|peer| agreed < peer.confirmed()) {
            let [ours, theirs] =
                peers.each_ref().map(|peer| peer.game.history[agreed].1.state_hash());
            agreed += 1;
            if ours != theirs {
                return Err(format!("the peers differ at frame {agreed}").into());
            }
        }
    }
    Ok(peers.map(|Peer { mut game, .. }| {
        game.history.truncate(frames);
        game.rollbacks.retain(|worlds| (worlds[0].frame as usize) < frames);
        game.world = game.history[frames - 1].1.clone();
        game
    }))
}
