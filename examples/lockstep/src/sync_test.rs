//! ggrs's sync test: one machine plays each frame several times, and compares the hashes.

use fixgen::Q16_16;
use ggrs::{GgrsError, SessionBuilder};
use lockstep_simulation::PLAYERS;

use crate::bot::Bot;
use crate::game::{Game, Netcode, Step};

/// How far each frame is rolled back. At 1, ggrs misses every desync.
const CHECK_DISTANCE: usize = 7;

/// Fails if a frame that is played again comes out differently.
pub fn run(step: Step, frames: usize) -> Result<(), GgrsError> {
    let mut session = SessionBuilder::<Netcode>::new()
        .with_check_distance(CHECK_DISTANCE)
        .start_synctest_session()?;
    let (mut game, mut bots) = (Game::new(step), <[Bot; PLAYERS]>::default());
    for _ in 0..frames {
        for (player, bot) in bots.iter_mut().enumerate() {
            session.add_local_input(player, bot.buttons(&game.world, player))?;
        }
        game.fulfil(session.advance_frame()?);
    }
    Ok(())
}

/// A bug that fixed point does not prevent: a timer outside the world, which no rollback rewinds.
/// Now and then it moves a puck by the smallest step there is.
pub fn step_with_a_hidden_timer() -> Step {
    let mut timer: u32 = 0;
    Box::new(move |world, buttons| {
        world.step(buttons);
        timer += 1;
        if timer.is_multiple_of(300) {
            world.bodies[PLAYERS].x += Q16_16::EPSILON;
        }
    })
}
