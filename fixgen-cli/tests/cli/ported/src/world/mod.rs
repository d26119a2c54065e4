//! The world.

use vectors::{Real, Vector};

include!("heights.rs");

const DT: Real = 1.0 / 64.0; // A comment that stays.

/// A ball.
#[derive(Clone, Copy)]
pub struct Ball {
    pub position: Vector,
    speed: Real,
}

impl Ball {
    pub fn at(position: Vector) -> Self {
        Self { position, speed: Real::default() }
    }

    pub fn fall(&mut self, wind: f32) {
        self.speed -= 9.81 * DT;
        self.position.x += wind * DT;
        self.position.y += self.speed * DT;
    }
}

#[test]
fn a_ball_falls() {
    let mut ball = Ball::at(vectors::vector!(0, 0));
    ball.fall(1.0);
    assert!(ball.position.y < 0.0 && ball.position.x == DT);
}
