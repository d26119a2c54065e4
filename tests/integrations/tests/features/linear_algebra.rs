//! nalgebra in annotated code, against results worked out by hand.

use fixgen::{Q1_15, Q2_14, Q8_8, Q16_16, Q32_32, fixed};
use nalgebra::{Vector2, Vector3};

macro_rules! suite {
    ($name:ident: $($arguments:tt)*) => {
        #[fixed($($arguments)*)]
        mod $name {
            use std::f32::consts::{FRAC_PI_2, FRAC_PI_4};

            use approx_05::assert_abs_diff_eq;
            use nalgebra::{
                DMatrix, DVector, DualQuaternion, Isometry3, Matrix3, Point3, Quaternion, Rotation2,
                UnitQuaternion, Vector2, Vector3, matrix, vector,
            };

            #[test]
            fn vectors() {
                let mut v: Vector3<f32> = vector![3.0, 0.0, -4.0];
                assert_eq!((v.norm(), v.sum(), v.max(), v.abs().min()), (5.0, -1.0, 3.0, 0.0));
                assert_eq!(v.normalize(), Vector3::new(0.6, 0.0, -0.8));
                assert_eq!(v.cross(&Vector3::y()).dot(&v), 0.0);
                assert_eq!(v.lerp(&-v, 0.25), v / 2.0);
                assert_eq!(v.map(|x| x * 2.0), Vector3::new(6, 0, -8).cast::<f32>());
                v.x += v.z * 0.5;
                v[1] -= v[0];
                v *= 2.0;
                assert_eq!(v, vector![2.0, -2.0, -8.0]);
            }

            #[test]
            #[allow(clippy::op_ref)]
            fn scalars_on_the_left() {
                let (v, q) = (vector![1.0, 2.0, 3.0], Quaternion::new(1.0, 2.0, 3.0, 4.0));
                assert_eq!([2.0 * v, 2.0 * &v], [v + v; 2]);
                assert_eq!(2.0 * v.fixed_rows::<2>(1), vector![4.0, 6.0]);
                assert_eq!(0.5 * Point3::from(v), Point3::new(0.5, 1.0, 1.5));
                assert_eq!(2.0 * q, q + q);
                assert_eq!((2.0 * DualQuaternion::from_real(q)).real, q + q);
                assert_eq!(3.0 * &DVector::from_element(2, 0.5), DVector::from_element(2, 1.5));
            }

            #[test]
            fn rotations() {
                assert_eq!(Rotation2::new(FRAC_PI_2) * Vector2::<f32>::x(), Vector2::y());
                let quarter = UnitQuaternion::from_axis_angle(&Vector3::z_axis(), FRAC_PI_2);
                let eighth = UnitQuaternion::identity().slerp(&quarter, 0.5);
                assert_abs_diff_eq!(eighth.euler_angles().2, FRAC_PI_4, epsilon = 1e-4);
                let pose = Isometry3::from_parts(vector![1.0, 0.0, 0.0].into(), quarter);
                let moved = pose * Point3::new(1.0, 0.0, 2.0);
                assert_abs_diff_eq!(moved, Point3::new(1.0, 1.0, 2.0), epsilon = 1e-4);
            }

            #[test]
            fn decompositions() {
                let a: Matrix3<f32> = matrix![4.0, 2.0, -2.0; 2.0, 10.0, 2.0; -2.0, 2.0, 6.0];
                let (x, b) = (vector![1.0, -2.0, 3.0], vector![-6.0, -12.0, 12.0]);
                let cholesky = a.cholesky().unwrap();
                assert_eq!(cholesky.l(), matrix![2.0, 0.0, 0.0; 1.0, 3.0, 0.0; -1.0, 1.0, 2.0]);
                for solved in [a.lu().solve(&b), a.qr().solve(&b), Some(cholesky.solve(&b))] {
                    assert_abs_diff_eq!(solved.unwrap(), x, epsilon = 5e-4);
                }
                assert!((-a).cholesky().is_none());
                assert_eq!(DMatrix::from_diagonal_element(5, 5, 2.0).determinant(), 32.0);
            }
        }
    };
}

suite!(checked: Q32_32);
suite!(saturating: Q16_16, saturating);

#[test]
#[should_panic = "overflow in `mul` on Q16_16"]
#[fixed(Q16_16, saturating)]
fn a_library_stays_checked_under_another_policy() {
    let _ = Vector2::new(200.0, 0.0).norm();
}

#[test]
fn casts_round_or_refuse() {
    let v = Vector2::new(0.1, 200.0);
    assert_eq!(v.cast::<Q16_16>().map(Q16_16::to_raw), Vector2::new(6554, 200 << 16));
    assert_eq!(v.try_cast::<Q8_8>(), None);
    assert_eq!(v.cast::<Q32_32>().try_cast::<Q8_8>(), None);
    assert_eq!(v.cast::<Q32_32>().try_cast::<Q16_16>(), Some(v.cast()));
    assert_eq!(v.cast::<Q16_16>().try_cast::<i8>(), Some(Vector2::new(0, 127)));
}

#[test]
fn a_format_needs_only_the_constants_that_are_used() {
    let v = Vector3::new(0.375, 0.0, 0.5);
    assert_eq!(v.cast::<Q1_15>().norm(), Q1_15::lit("0.625"));
    assert_eq!(v.cast::<Q2_14>().normalize().z, Q2_14::lit("0.8"));
}
