//! Two ships knock pucks around an arena.
//!
//! The next state depends on the [`World`] and the players' buttons alone, which is all that
//! rollback and replays ask for. This crate knows nothing of the network.
#![no_std]

pub use game::*;

/// The buttons that one player holds, as bits.
pub type Buttons = u8;
/// Turns anticlockwise.
pub const LEFT: Buttons = 1;
/// Turns clockwise.
pub const RIGHT: Buttons = 2;
/// Accelerates.
pub const THRUST: Buttons = 4;

/// The number of ships.
pub const PLAYERS: usize = 2;

/// The match that the example records, which every target must play to the same hash.
pub const RECORDED_MATCH: &[u8] = include_bytes!("../replay.bin");

/// The world at the end of a replay, which holds a byte for each player in each frame.
pub fn play(replay: &[u8]) -> World {
    let mut world = World::default();
    for &buttons in replay.as_chunks().0 {
        world.step(buttons);
    }
    world
}

// The arena is measured in metres, not pixels, which keeps squared distances far below 32,768.
#[fixgen::fixed(Q16_16)]
mod game {
    use core::f32::consts::{PI, TAU};

    use fixgen::StateHash;

    use crate::{Buttons, LEFT, PLAYERS, RIGHT, THRUST};

    /// From the middle to a side wall.
    pub const HALF_WIDTH: f32 = 8.0;
    /// From the middle to the top or bottom wall.
    pub const HALF_HEIGHT: f32 = 5.5;

    const PUCKS: usize = 7;
    const DT: f32 = 1.0 / 60.0;
    const TURN_RATE: f32 = 5.5;
    const ACCELERATION: f32 = 75.0;
    /// Speed decays as `exp(-drag * seconds)`.
    const SHIP_DRAG: f32 = 10.0;
    const PUCK_DRAG: f32 = 1.1;
    const RESTITUTION: f32 = 0.9;

    /// A disc.
    #[derive(Clone, Copy, Debug, Default, StateHash)]
    pub struct Body {
        /// To the right of the middle.
        pub x: f32,
        /// Above the middle.
        pub y: f32,
        /// Where a ship points, in radians.
        pub heading: f32,
        vx: f32,
        vy: f32,
        radius: f32,
        drag: f32,
    }

    /// Everything that is saved, rolled back and hashed.
    #[derive(Clone, Debug, StateHash)]
    pub struct World {
        /// The number of steps so far.
        pub frame: u32,
        /// The players' ships, then the pucks.
        pub bodies: [Body; PLAYERS + PUCKS],
    }

    impl Default for World {
        fn default() -> Self {
            let bodies = core::array::from_fn(|index| match index {
                0 => Body::ship(-6.0, -3.5, 0.0),
                1 => Body::ship(6.0, 3.5, PI),
                _ => Body::puck(TAU * index as f32 / PUCKS as f32),
            });
            Self { frame: 0, bodies }
        }
    }

    impl World {
        /// Advances by one frame.
        pub fn step(&mut self, buttons: [Buttons; PLAYERS]) {
            for (ship, buttons) in self.bodies.iter_mut().zip(buttons) {
                ship.steer(buttons);
            }
            self.bodies.iter_mut().for_each(Body::glide);
            // The order of collisions changes the result, so it must be the same on every peer.
            let mut rest = &mut self.bodies[..];
            while let [body, others @ ..] = rest {
                others.iter_mut().for_each(|other| body.collide(other));
                body.stay_inside();
                rest = others;
            }
            self.frame += 1;
        }
    }

    impl Body {
        fn ship(x: f32, y: f32, heading: f32) -> Self {
            Self { x, y, heading, radius: 0.55, drag: SHIP_DRAG, ..Self::default() }
        }

        fn puck(angle: f32) -> Self {
            let (sin, cos) = angle.sin_cos();
            Self { x: 2.5 * cos, y: 2.5 * sin, radius: 0.4, drag: PUCK_DRAG, ..Self::default() }
        }

        fn steer(&mut self, buttons: Buttons) {
            let held = |button: Buttons| if buttons & button != 0 { 1.0 } else { 0.0 };
            let turn = (held(LEFT) - held(RIGHT)) * TURN_RATE * DT;
            self.heading = (self.heading + turn).rem_euclid(TAU);
            let (sin, cos) = self.heading.sin_cos();
            let gain = held(THRUST) * ACCELERATION * DT;
            self.vx += gain * cos;
            self.vy += gain * sin;
        }

        fn glide(&mut self) {
            let kept = (-self.drag * DT).exp();
            self.vx *= kept;
            self.vy *= kept;
            self.x += self.vx * DT;
            self.y += self.vy * DT;
        }

        fn collide(&mut self, other: &mut Self) {
            let (dx, dy) = (other.x - self.x, other.y - self.y);
            let distance = dx.hypot(dy);
            let overlap = self.radius + other.radius - distance;
            if overlap <= 0.0 {
                return;
            }
            // Floats would give NaN for two bodies in one place; here, dividing by zero panics.
            let (nx, ny) = if distance > 0.0 { (dx / distance, dy / distance) } else { (1.0, 0.0) };
            let closing = ((self.vx - other.vx) * nx + (self.vy - other.vy) * ny).max(0.0);
            let share = other.mass() / (self.mass() + other.mass());
            for (body, share) in [(self, -share), (other, 1.0 - share)] {
                let (push, kick) = (share * overlap, share * (1.0 + RESTITUTION) * closing);
                body.x += push * nx;
                body.y += push * ny;
                body.vx += kick * nx;
                body.vy += kick * ny;
            }
        }

        fn stay_inside(&mut self) {
            bounce(&mut self.x, &mut self.vx, HALF_WIDTH - self.radius);
            bounce(&mut self.y, &mut self.vy, HALF_HEIGHT - self.radius);
        }

        fn mass(&self) -> f32 {
            self.radius * self.radius
        }

        /// What to draw. Floats are safe here, as nothing flows back into the world.
        #[fixed(skip)]
        pub fn sprite(&self, pixels_per_metre: f32) -> Sprite {
            Sprite {
                x: self.x.to_f32() * pixels_per_metre,
                y: -self.y.to_f32() * pixels_per_metre,
                radius: self.radius.to_f32() * pixels_per_metre,
                degrees: -self.heading.to_f32().to_degrees(),
            }
        }
    }

    fn bounce(position: &mut f32, speed: &mut f32, limit: f32) {
        if position.abs() > limit {
            *position = limit.copysign(*position);
            *speed = (*speed * RESTITUTION).copysign(-*position);
        }
    }

    /// A body on the screen, in real floats.
    #[fixed(skip)]
    #[derive(Clone, Copy, Debug)]
    pub struct Sprite {
        /// Pixels to the right of the arena's middle.
        pub x: f32,
        /// Pixels below it.
        pub y: f32,
        /// In pixels.
        pub radius: f32,
        /// The clockwise rotation.
        pub degrees: f32,
    }

    #[test]
    fn a_collision_keeps_momentum_and_parts_the_bodies() {
        let mut ship = Body { vx: 5.0, ..Body::ship(0.0, 0.0, 0.0) };
        let mut puck = Body { x: 0.6, y: 0.3, ..Body::puck(0.0) };
        let momentum = ship.mass() * ship.vx;
        ship.collide(&mut puck);
        assert!((ship.mass() * ship.vx + puck.mass() * puck.vx - momentum).abs() < 1e-3);
        assert!((ship.mass() * ship.vy + puck.mass() * puck.vy).abs() < 1e-3);
        assert!(((puck.x - ship.x).hypot(puck.y - ship.y) - 0.95).abs() < 1e-3);
        assert!(puck.vx > ship.vx);
    }
}
