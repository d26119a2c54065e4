//! Rollback netcode over a fixed-point simulation: `cargo run -p lockstep-example`.
//!
//! Start with `simulation/src/lib.rs`, which is the game, and `game.rs`, which hands it to ggrs.

mod bot;
mod game;
mod peers;
mod picture;
mod socket;
mod sync_test;

use std::error::Error;
use std::fs;
use std::path::Path;

use fixgen::StateHash;
use lockstep_simulation::World;

use game::{Game, Step};

const FRAMES: usize = 360;

fn main() -> Result<(), Box<dyn Error>> {
    let games = peers::play([step(), step()], FRAMES)?;
    for (player, Game { world, rollbacks, .. }) in games.iter().enumerate() {
        let (count, hash) = (rollbacks.len(), world.state_hash());
        println!("peer {player}: {FRAMES} frames confirmed, {count} rollbacks, hash {hash:016x}");
    }

    let replay = record(&games[0]);
    let hash = lockstep_simulation::play(&replay).state_hash();
    println!("replay: {} bytes, played without ggrs, hash {hash:016x}", replay.len());

    sync_test::run(step(), FRAMES)?;
    println!("sync test: passed");
    match sync_test::run(sync_test::step_with_a_hidden_timer(), FRAMES) {
        Err(error) => println!("sync test with a planted bug: {error}"),
        Ok(()) => return Err("the sync test missed the planted bug".into()),
    }

    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    fs::write(here.join("simulation/replay.bin"), replay)?;
    fs::write(here.join("../../docs/lockstep.svg"), picture::draw(&games))?;
    Ok(())
}

fn step() -> Step {
    Box::new(World::step)
}

/// The confirmed buttons are all that a replay needs.
fn record(game: &Game) -> Vec<u8> {
    game.history.iter().flat_map(|(buttons, _)| *buttons).collect()
}

#[cfg(test)]
mod tests {
    use fixgen::Q16_16;
    use ggrs::GgrsError;

    use super::*;

    #[test]
    fn peers_guess_wrongly_and_still_agree_with_the_replay() {
        let games = peers::play([step(), step()], 10 * FRAMES).unwrap();
        let replayed = lockstep_simulation::play(&record(&games[0])).state_hash();
        for game in &games {
            assert_eq!(game.world.state_hash(), replayed);
            let mistaken =
                game.rollbacks.iter().filter_map(|worlds| worlds.last()).filter(|guess| {
                    let real = game.history.get(guess.frame as usize - 1);
                    real.is_some_and(|(_, real)| real.state_hash() != guess.state_hash())
                });
            assert!(mistaken.count() > 50);
        }
    }

    /// `tests/targets/conformance` plays this file on every target.
    #[test]
    fn the_stored_replay_is_that_of_the_match() {
        let [game, _] = peers::play([step(), step()], FRAMES).unwrap();
        assert_eq!(record(&game), lockstep_simulation::RECORDED_MATCH);
    }

    #[test]
    fn peers_notice_one_wrong_bit() {
        let wrong: Step = Box::new(|world, buttons| {
            world.step(buttons);
            if world.frame == 100 {
                world.bodies[0].y += Q16_16::EPSILON;
            }
        });
        let error = peers::play([step(), wrong], FRAMES).err().unwrap();
        assert_eq!(error.to_string(), "the peers differ at frame 100");
    }

    #[test]
    fn the_sync_test_catches_only_the_planted_bug() {
        assert_eq!(sync_test::run(step(), FRAMES), Ok(()));
        let result = sync_test::run(sync_test::step_with_a_hidden_timer(), FRAMES);
        assert!(matches!(result, Err(GgrsError::MismatchedChecksum { .. })));
    }
}
