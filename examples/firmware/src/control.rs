/// A speed loop at 1 kHz. The build script runs it as written, and the firmware in fixed point.
#[cfg_attr(fixed_point, fixgen::fixed(auto, saturating))]
mod control {
    /// The length of the run. The load comes on halfway.
    pub const TICKS: usize = 1000;
    /// In turns a second.
    pub const TARGET_SPEED: f32 = 50.0;
    /// A tick, in seconds.
    const PERIOD: f32 = 1e-3;

    /// A notch at 100 Hz, in direct form I.
    #[derive(Default)]
    struct Biquad {
        inputs: [f32; 2],
        outputs: [f32; 2],
    }

    impl Biquad {
        fn filter(&mut self, x: f32) -> f32 {
            let ([x1, x2], [y1, y2]) = (self.inputs, self.outputs);
            let y = 0.87188 * x - 1.41073 * x1 + 0.87188 * x2 + 1.41073 * y1 - 0.74376 * y2;
            (self.inputs, self.outputs) = ([x, x1], [y, y1]);
            y
        }
    }

    #[derive(Default)]
    struct Pid {
        integral: f32,
        last_speed: f32,
    }

    impl Pid {
        const PROPORTIONAL: f32 = 0.6;
        const INTEGRAL: f32 = 20.0;
        const DERIVATIVE: f32 = 0.0004;
        const SUPPLY_VOLTS: f32 = 24.0;

        /// The volts to apply. The integral rests while they are at the limit.
        fn update(&mut self, target: f32, speed: f32) -> f32 {
            let (error, acceleration) = (target - speed, (speed - self.last_speed) / PERIOD);
            self.last_speed = speed;
            let wanted = Self::PROPORTIONAL * error + self.integral - Self::DERIVATIVE * acceleration;
            let volts = wanted.clamp(-Self::SUPPLY_VOLTS, Self::SUPPLY_VOLTS);
            if volts == wanted {
                self.integral += Self::INTEGRAL * PERIOD * error;
            }
            volts
        }
    }

    /// The controller, and in place of hardware a motor whose tachometer picks up 100 Hz of hum.
    #[derive(Default)]
    pub struct Rig {
        notch: Biquad,
        pid: Pid,
        speed: f32,
        ticks: usize,
    }

    impl Rig {
        /// Advances a millisecond, and gives the motor's speed and volts.
        pub fn tick(&mut self) -> [f32; 2] {
            let hum = 3.0 * (core::f32::consts::TAU / 10.0 * (self.ticks % 10) as f32).sin();
            let volts = self.pid.update(TARGET_SPEED, self.notch.filter(self.speed + hum));
            let load = if self.ticks < TICKS / 2 { 0.0 } else { 20.0 };
            // 4 turns a second for each volt, with a time constant of 50 ticks.
            self.speed += (4.0 * volts - load - self.speed) / 50.0;
            self.ticks += 1;
            [self.speed, volts]
        }
    }
}
