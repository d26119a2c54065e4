//! Stands in for a player's hands.

use lockstep_simulation::{Buttons, LEFT, PLAYERS, RIGHT, THRUST, World};

/// Chases one puck after another, and changes its mind only so often.
#[derive(Default)]
pub struct Bot {
    held: Buttons,
}

#[fixgen::fixed(Q16_16)]
impl Bot {
    pub fn buttons(&mut self, world: &World, player: usize) -> Buttons {
        let frame = world.frame as usize;
        if (frame + 5 * player).is_multiple_of(11) {
            let (ship, pucks) = (&world.bodies[player], &world.bodies[PLAYERS..]);
            let puck = &pucks[(frame / 70 + 3 * player) % pucks.len()];
            let bearing = (puck.y - ship.y).atan2(puck.x - ship.x) - ship.heading;
            self.held = match bearing.sin() {
                side if side.abs() < 0.4 && bearing.cos() > 0.0 => THRUST,
                side if side > 0.0 => THRUST | LEFT,
                _ => THRUST | RIGHT,
            };
        }
        self.held
    }
}
