//! A double pendulum, written in floats and run in fixed point: `cargo run --example pendulum`.
//!
//! It is chaotic, so one differing bit would soon change everything. The hash is the same on every
//! machine, in debug and release.

use fixgen::{StateHash, fixed};

#[fixed(Q16_16)]
mod physics {
    const GRAVITY: f32 = 9.81;
    const TICKS_PER_SECOND: u32 = 256;
    const TICK: f32 = 1.0 / 256.0;

    /// A weightless rod of 1 m with 1 kg at its end.
    #[derive(Clone, Copy, fixgen::StateHash)]
    pub struct Arm {
        /// In radians from straight down.
        pub angle: f32,
        pub speed: f32,
    }

    #[derive(Clone, Copy, fixgen::StateHash)]
    pub struct Pendulum {
        pub upper: Arm,
        pub lower: Arm,
    }

    impl Arm {
        fn held_at(degrees: f32) -> Self {
            Self { angle: degrees.to_radians(), speed: 0.0 }
        }

        fn after(self, seconds: f32, speed: f32, acceleration: f32) -> Self {
            Self { angle: self.angle + speed * seconds, speed: self.speed + acceleration * seconds }
        }
    }

    impl Pendulum {
        pub fn new() -> Self {
            Self { upper: Arm::held_at(120.0), lower: Arm::held_at(-10.0) }
        }

        /// By the midpoint method.
        pub fn run_one_second(&mut self) {
            for _ in 0..TICKS_PER_SECOND {
                let halfway = self.after(TICK / 2.0, self);
                *self = self.after(TICK, &halfway);
            }
        }

        /// The state after `seconds` at the rates that `pace` has.
        fn after(&self, seconds: f32, pace: &Self) -> Self {
            let Self { upper, lower } = pace;
            let (sin, cos) = (upper.angle - lower.angle).sin_cos();
            let upper_torque = -lower.speed.powi(2) * sin - 2.0 * GRAVITY * upper.angle.sin();
            let lower_torque = upper.speed.powi(2) * sin - GRAVITY * lower.angle.sin();
            let upper_acceleration = (upper_torque - cos * lower_torque) / (2.0 - cos * cos);
            let lower_acceleration = lower_torque - cos * upper_acceleration;
            Self {
                upper: self.upper.after(seconds, upper.speed, upper_acceleration),
                lower: self.lower.after(seconds, lower.speed, lower_acceleration),
            }
        }
    }
}

/// The state at each whole second, from 0 to 10.
fn swing() -> impl Iterator<Item = physics::Pendulum> {
    let mut pendulum = physics::Pendulum::new();
    std::iter::once(pendulum).chain((0..10).map(move |_| {
        pendulum.run_one_second();
        pendulum
    }))
}

fn main() {
    println!("second  upper angle    speed  lower angle    speed  state hash");
    for (second, pendulum @ physics::Pendulum { upper, lower }) in swing().enumerate() {
        println!(
            "{second:6} {:12.4} {:8.4} {:12.4} {:8.4}  {:016x}",
            upper.angle,
            upper.speed,
            lower.angle,
            lower.speed,
            pendulum.state_hash()
        );
    }
}

#[test]
fn energy_is_conserved() {
    let at_rest = -9.81 * (2.0 * 120f64.to_radians().cos() + 10f64.to_radians().cos());
    for physics::Pendulum { upper, lower } in swing() {
        let [a, u, b, v] = [upper.angle, upper.speed, lower.angle, lower.speed].map(|x| x.to_f64());
        let joules = u * u + v * v / 2.0 + u * v * (a - b).cos() - 9.81 * (2.0 * a.cos() + b.cos());
        // The pendulum has 30 J to spend on its way down.
        assert!((joules - at_rest).abs() < 0.3, "{joules} J");
    }
}

#[test]
fn the_readme_shows_the_last_hash() {
    let hash = format!("{:016x}", swing().last().unwrap().state_hash());
    assert!(include_str!("../README.md").contains(&hash), "{hash}");
}
