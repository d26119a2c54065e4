//! One player's machine, which guesses the other's buttons and rolls back when it was wrong.

use std::time::Duration;

use ggrs::{
    Config, GgrsError, GgrsRequest, P2PSession, PlayerHandle, PlayerType, PredictRepeatLast,
    SessionBuilder, SessionState,
};
use simulation::{Buttons, World, script};

use crate::wire::{LATENCY, Wire};

/// The types that ggrs works with.
struct Netcode;

impl Config for Netcode {
    type Input = Buttons;
    type InputPredictor = PredictRepeatLast;
    type State = World;
    type Address = PlayerHandle;
}

/// A real game needs only the first three fields. The rest are for the report.
pub struct Peer {
    player: PlayerHandle,
    session: P2PSession<Netcode>,
    world: World,
    /// The world at each frame. The last ones rest on guesses.
    pub worlds: Vec<World>,
    /// The same as the player first saw it.
    pub first_guesses: Vec<World>,
    pub rollbacks: usize,
}

impl Peer {
    pub fn new(player: PlayerHandle, wire: &Wire) -> Result<Self, GgrsError> {
        let other = 1 - player;
        let session = SessionBuilder::new()
            .with_max_prediction_window(LATENCY + 4)
            // Both peers are in this process, so a pause of it is no reason to give up.
            .with_disconnect_timeout(Duration::from_secs(3600))
            .add_player(PlayerType::Local, player)?
            .add_player(PlayerType::Remote(other), other)?
            .start_p2p_session(wire.socket(player))?;
        let world = World::default();
        let (worlds, first_guesses) = (vec![world.clone()], vec![world.clone()]);
        Ok(Self { player, session, world, worlds, first_guesses, rollbacks: 0 })
    }

    pub fn is_connected(&self) -> bool {
        self.session.current_state() == SessionState::Running
    }

    pub fn listen(&mut self) {
        self.session.poll_remote_clients();
    }

    /// One turn of the game loop.
    pub fn tick(&mut self) -> Result<(), GgrsError> {
        let buttons = script(self.player, self.session.current_frame() as usize);
        self.session.add_local_input(self.player, buttons)?;
        self.session.advance_frame()?.into_iter().for_each(|request| self.fulfil(request));
        Ok(())
    }

    /// The number of frames that were played with everyone's real buttons.
    pub fn confirmed(&self) -> usize {
        (self.worlds.len() - 1).min((self.session.confirmed_frame() + 1) as usize)
    }

    fn fulfil(&mut self, request: GgrsRequest<Netcode>) {
        match request {
            GgrsRequest::SaveGameState { cell, frame } => {
                cell.save(frame, Some(self.world.clone()), Some(self.world.hash().into()));
            }
            GgrsRequest::LoadGameState { cell, frame } => {
                self.world = cell.load().expect("ggrs loads only what was saved");
                self.worlds.truncate(frame as usize + 1);
                self.rollbacks += 1;
            }
            GgrsRequest::AdvanceFrame { inputs } => {
                self.world.step(std::array::from_fn(|player| inputs[player].0));
                self.worlds.push(self.world.clone());
                if self.first_guesses.len() < self.worlds.len() {
                    self.first_guesses.push(self.world.clone());
                }
            }
        }
    }
}
