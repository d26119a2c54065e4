#[fixed(auto, saturating)]
pub mod tracker {
    const DT: f64 = 1e-3;
    const PROCESS_NOISE: f64 = 2e-2;
    const SENSOR_NOISE: f64 = 4e-6;

    /// A Kalman filter of position and speed, whose covariances span 1e-7 to 1.
    pub struct Tracker {
        state: [f64; 2],
        covariance: (f64, f64, f64),
    }

    impl Default for Tracker {
        fn default() -> Self {
            Self { state: [0.0; 2], covariance: (1e-4, 0.0, 1.0) }
        }
    }

    impl Tracker {
        /// Micrometres in; micrometres and millimetres a second out.
        pub fn step(&mut self, micrometres: i32) -> [i32; 2] {
            let (mut pp, mut pv, mut vv) = self.covariance;
            self.state[0] += self.state[1] * DT;
            pp += DT * (2.0 * pv + DT * vv);
            pv += DT * vv;
            vv += PROCESS_NOISE;
            let (surprise, total) = (micrometres as f64 * 1e-6 - self.state[0], pp + SENSOR_NOISE);
            let gains = (pp / total, pv / total);
            self.state[0] += gains.0 * surprise;
            self.state[1] += gains.1 * surprise;
            self.covariance = (pp - gains.0 * pp, pv - gains.0 * pv, vv - gains.1 * pv);
            [(self.state[0] * 1e6) as i32, (self.state[1] * 1e3) as i32]
        }
    }
}

#[fixed(auto, saturating)]
pub mod resolver {
    use core::f64::consts::{PI, TAU};

    fn towards(level: f64, target: f64, rate: f64) -> f64 {
        level + rate * (target - level)
    }

    /// Follows the angle of two windings.
    #[derive(Default)]
    pub struct Resolver {
        angle: f64,
        speed: f64,
        volts: f64,
    }

    impl Resolver {
        /// Millivolts in; thousandths of the sine, microradians a step and millivolts out.
        pub fn step(&mut self, millivolts: [i32; 2]) -> [i32; 3] {
            let [x, y] = millivolts.map(|count| count as f64 / 1000.0);
            let (sin, cos) = self.angle.sin_cos();
            let lag = (y * cos - x * sin).atan2(x * cos + y * sin);
            self.speed = towards(self.speed, self.speed + lag, 0.01);
            self.volts = towards(self.volts, (x * x + y * y).sqrt(), 0.125);
            self.angle += self.speed + 0.2 * lag;
            if self.angle > PI {
                self.angle -= TAU;
            }
            [(sin * 1e3) as i32, (self.speed * 1e6) as i32, (self.volts * 1e3) as i32]
        }
    }
}

#[fixed(auto, saturating)]
pub mod smoother {
    const TAPS: [f64; 8] = [-0.02, 0.03, 0.17, 0.32, 0.32, 0.17, 0.03, -0.02];

    #[derive(Default)]
    pub struct Smoother {
        line: [f64; 8],
    }

    impl Smoother {
        pub fn step(&mut self, sample: i16) -> i32 {
            self.line.rotate_left(1);
            self.line[7] = sample as f64 / 32768.0;
            let sum: f64 = TAPS.iter().zip(&self.line).map(|(tap, x)| tap * x).sum();
            (sum * 32768.0) as i32
        }
    }
}

/// A thermistor by Steinhart and Hart's formula, from 12 bits to thousandths of a degree.
#[fixed(auto, saturating)]
pub fn temperature(count: u16) -> i32 {
    #[fixed(range = 0.02..=0.98)]
    let share: f64 = count as f64 / 4096.0;
    let log = (1e4 * share / (1.0 - share)).ln();
    let per_kelvin = 1.129e-3 + 2.341e-4 * log + 8.767e-8 * log.powi(3);
    ((1.0 / per_kelvin - 273.15) * 1e3) as i32
}

/// The file's formats for this are coarse ones, written by hand, so that integers can follow it.
#[fixed(auto, saturating)]
pub fn by_hand(a: i16, b: i16) -> [i32; 3] {
    let x = a as f64 / 256.0;
    let y = x * (b as f64 * 0.1);
    let z = y / (x.abs() + 1.0);
    [(y * 1024.0) as i32, (z * 1024.0) as i32, (z.abs().sqrt() * 1024.0) as i32]
}

/// Closures behind `dyn`, which the tuner cannot see through.
#[fixed(auto, saturating)]
pub fn opaque(count: i16) -> i32 {
    let shapes: [&dyn Fn(f64) -> f64; 2] = [&|x| x * x, &|x| 0.3 * x];
    (shapes[usize::from(count < 0)](count as f64 / 100.0) * 10.0) as i32
}
