//! The glue between ggrs and the simulation.

use fixgen::StateHash;
use ggrs::{Config, GgrsRequest, PlayerHandle, PredictRepeatLast};
use lockstep_simulation::{Buttons, PLAYERS, World};

/// The types that ggrs works with.
pub struct Netcode;

impl Config for Netcode {
    type Input = Buttons;
    type InputPredictor = PredictRepeatLast;
    type State = World;
    type Address = PlayerHandle;
}

/// How a world advances: [`World::step`], or a copy with a planted bug.
pub type Step = Box<dyn FnMut(&mut World, [Buttons; PLAYERS])>;

/// A world that ggrs drives. A real game needs only `world`; the rest is for the report.
pub struct Game {
    pub world: World,
    step: Step,
    /// Each frame's buttons, and the world that they led to. The last ones rest on guesses.
    pub history: Vec<([Buttons; PLAYERS], World)>,
    /// For each rollback, the world that it went back to and those that it threw away.
    pub rollbacks: Vec<Vec<World>>,
}

impl Game {
    pub fn new(step: Step) -> Self {
        Self { world: World::default(), step, history: Vec::new(), rollbacks: Vec::new() }
    }

    /// Does what ggrs asks, in order.
    pub fn fulfil(&mut self, requests: Vec<GgrsRequest<Netcode>>) {
        for request in requests {
            match request {
                // With `None` for the checksum, ggrs would never notice a desync.
                GgrsRequest::SaveGameState { cell, frame } => {
                    cell.save(
                        frame,
                        Some(self.world.clone()),
                        Some(self.world.state_hash().into()),
                    );
                }
                GgrsRequest::LoadGameState { cell, frame } => {
                    self.world = cell.load().expect("ggrs loads only what was saved");
                    let discarded = self.history.drain(frame as usize..).map(|(_, world)| world);
                    self.rollbacks
                        .push([self.world.clone()].into_iter().chain(discarded).collect());
                }
                GgrsRequest::AdvanceFrame { inputs } => {
                    let buttons = std::array::from_fn(|player| inputs[player].0);
                    (self.step)(&mut self.world, buttons);
                    self.history.push((buttons, self.world.clone()));
                }
            }
        }
    }
}
