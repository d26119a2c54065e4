//! One Kalman filter, compiled in `f64` and in Q32.32.

use fixgen::{Q32_32, fixed};
use nalgebra::Vector2;
use rand::RngExt;

macro_rules! filter {
    ($(#[$attribute:meta])* $name:ident) => {
        $(#[$attribute])*
        mod $name {
            use nalgebra::{Matrix2, Matrix2x4, Matrix4, Vector2, Vector4, matrix};

            const DT: f64 = 1.0 / 50.0;

            /// Position and velocity in the plane, from noisy positions.
            #[derive(Debug, PartialEq, serde::Serialize, serde::Deserialize)]
            pub struct Filter {
                pub state: Vector4<f64>,
                pub covariance: Matrix4<f64>,
            }

            impl Filter {
                pub fn new() -> Self {
                    Self { state: Vector4::zeros(), covariance: 100.0 * Matrix4::identity() }
                }

                pub fn step(&mut self, measured: Vector2<f64>) {
                    let motion = matrix![
                        1.0, 0.0, DT, 0.0;
                        0.0, 1.0, 0.0, DT;
                        0.0, 0.0, 1.0, 0.0;
                        0.0, 0.0, 0.0, 1.0
                    ];
                    let drift = Matrix4::from_diagonal(&Vector4::new(1e-3, 1e-3, 0.05, 0.05));
                    self.state = motion * self.state;
                    self.covariance = motion * self.covariance * motion.transpose() + drift;

                    let sensor = Matrix2x4::<f64>::identity();
                    let spread = sensor * self.covariance * sensor.transpose() + Matrix2::identity() / 3.0;
                    let gain = self.covariance * sensor.transpose() * spread.try_inverse().unwrap();
                    self.state += gain * (measured - sensor * self.state);
                    self.covariance -= gain * sensor * self.covariance;
                }
            }
        }
    };
}

filter!(float);
filter!(
    #[fixed(Q32_32)]
    exact
);

/// A circle of radius 50, and its measurement with an error of up to 1 on each axis.
fn track() -> impl Iterator<Item = (Vector2<f64>, Vector2<Q32_32>)> {
    let mut rng = crate::seeded();
    (0..3000).map(move |tick| {
        let (sin, cos) = (f64::from(tick) / 500.0).sin_cos();
        let truth = 50.0 * Vector2::new(cos, sin);
        (truth, truth.map(|x| x + rng.random_range(-1.0..1.0)).cast())
    })
}

#[test]
fn tracks_its_float_twin() {
    let (mut twin, mut filter) = (float::Filter::new(), exact::Filter::new());
    let (mut gaps, mut miss) = (Vec::new(), 0.0);
    for (truth, measured) in track() {
        twin.step(measured.cast());
        filter.step(measured);
        gaps.push((filter.state.cast::<f64>() - twin.state).amax());
        miss += (filter.state.xy().cast::<f64>() - truth).norm() / 3000.0;
    }
    let [worst, settled] = [0, 200].map(|tick| gaps[tick..].iter().copied().fold(0.0, f64::max));
    println!("{worst:.1e} from the twin, {settled:.1e} once settled; {miss:.2} from the truth");
    // At first the inverse is near 0.01, and so has 7 significant bits fewer than later.
    assert!(worst < 1e-4 && settled < 1e-6);
    // The measurements miss by 0.77 on average.
    assert!(miss < 0.3);
}

#[test]
fn goes_on_from_a_save_with_the_same_bits() {
    let mut filter = exact::Filter::new();
    let (mut from_json, mut from_postcard) = (exact::Filter::new(), exact::Filter::new());
    for (_, measured) in track().take(200) {
        for each in [&mut filter, &mut from_json, &mut from_postcard] {
            each.step(measured);
        }
        from_json = serde_json::from_str(&serde_json::to_string(&from_json).unwrap()).unwrap();
        from_postcard =
            postcard::from_bytes(&postcard::to_allocvec(&from_postcard).unwrap()).unwrap();
        assert_eq!([&from_json, &from_postcard], [&filter; 2]);
    }
}
