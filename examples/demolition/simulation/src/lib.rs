//! The game: two wrecking balls and a tower. This is float code, which `fixgen port` has annotated.

use fixgen::{StateHash, StateHasher};
use glam::{Vec2, vec2};
use rapier2d::prelude::*;

pub const PLAYERS: usize = 2;
/// The length of a match, at 60 frames a second.
pub const FRAMES: usize = 180;

/// The buttons that a player holds, a bit for each.
pub type Buttons = u8;
pub const CHARGE: Buttons = 1;
pub const LIFT: Buttons = 2;

#[fixgen::ported]
const BALL_RADIUS: f32 = 0.7;
/// In metres per second squared.
#[fixgen::ported]
const THRUST: f32 = 16.0;

/// All that a rollback saves and restores.
pub struct World {
    physics: PhysicsWorld,
    balls: [RigidBodyHandle; PLAYERS],
}

#[fixgen::ported]
impl Default for World {
    fn default() -> Self {
        let mut physics = PhysicsWorld::default();
        let mut add = |centre: Vec2, shape: ColliderBuilder| {
            physics.insert(RigidBodyBuilder::dynamic().translation(centre), shape).0
        };
        let ball = ColliderBuilder::ball(BALL_RADIUS).density(4.0);
        let balls = [-6.5, 6.5].map(|x| add(vec2(x, BALL_RADIUS), ball.clone()));
        for floor in 0..4 {
            let (height, pillars) = (1.75 * floor as f32, 5 - floor);
            let half_width = 0.55 * (pillars - 1) as f32;
            for pillar in 0..pillars {
                let x = 1.1 * pillar as f32 - half_width;
                add(vec2(x, height + 0.75), ColliderBuilder::cuboid(0.2, 0.75));
            }
            add(vec2(0.0, height + 1.625), ColliderBuilder::cuboid(half_width + 0.4, 0.125));
        }
        for normal in [Vec2::Y, Vec2::X, Vec2::NEG_X] {
            let wall = ColliderBuilder::cuboid(20.0, 1.0).rotation(normal.perp().to_angle());
            physics.colliders.insert(wall.translation(-normal * vec2(9.0, 1.0)));
        }
        Self { physics, balls }
    }
}

#[fixgen::ported(float = f64)]
impl World {
    /// Plays one frame.
    pub fn step(&mut self, buttons: [Buttons; PLAYERS]) {
        let dt = self.physics.integration_parameters.dt;
        for (ball, held) in self.balls.into_iter().zip(buttons) {
            let ball = &mut self.physics.bodies[ball];
            let mut direction = Vec2::ZERO;
            if held & CHARGE != 0 {
                direction += (vec2(0.0, 1.0) - ball.translation()).normalize_or_zero();
            }
            if held & LIFT != 0 {
                direction += Vec2::Y;
            }
            ball.apply_impulse(direction * THRUST * ball.mass() * dt, true);
        }
        self.physics.step();
    }

    /// What the peers compare. An `f64` holds every bit of these numbers.
    pub fn hash(&self) -> u64 {
        let mut hasher = StateHasher::new();
        for (_, body) in self.physics.bodies.iter() {
            let (at, speed) = (body.translation(), body.linvel());
            for number in [at.x, at.y, body.rotation().angle(), speed.x, speed.y, body.angvel()] {
                (number as f64).to_bits().hash_into(&mut hasher);
            }
        }
        hasher.finish()
    }

    /// The outline of each body, the balls first.
    pub fn outlines(&self) -> Vec<Vec<Vec2>> {
        let outline = |collider: &Collider| {
            let corners = match collider.shape().as_cuboid() {
                Some(block) => block.to_polyline(),
                None => Ball::new(BALL_RADIUS).to_polyline(32),
            };
            corners.into_iter().map(|corner| collider.position() * corner).collect()
        };
        let colliders = self.physics.colliders.iter().map(|(_, collider)| collider);
        colliders.filter(|collider| collider.parent().is_some()).map(outline).collect()
    }
}

/// The pipelines hold only scratch space, so a copy gets new ones.
impl Clone for World {
    fn clone(&self) -> Self {
        let old = &self.physics;
        let physics = PhysicsWorld {
            gravity: old.gravity,
            integration_parameters: old.integration_parameters,
            islands: old.islands.clone(),
            broad_phase: old.broad_phase.clone(),
            narrow_phase: old.narrow_phase.clone(),
            bodies: old.bodies.clone(),
            colliders: old.colliders.clone(),
            impulse_joints: old.impulse_joints.clone(),
            multibody_joints: old.multibody_joints.clone(),
            soft_bodies: old.soft_bodies.clone(),
            ..PhysicsWorld::default()
        };
        Self { physics, balls: self.balls }
    }
}

/// What a player presses in the example's match.
pub fn script(player: usize, frame: usize) -> Buttons {
    match (player, frame) {
        (0, 10..52) => CHARGE | LIFT,
        (0, 52..70 | 130..150) | (1, 38..80) => CHARGE,
        (1, 110..145) => CHARGE | LIFT,
        _ => 0,
    }
}
