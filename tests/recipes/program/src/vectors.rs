use std::f32::consts::{FRAC_PI_2, FRAC_PI_4};

use approx::assert_abs_diff_eq;
use glam::{DMat3, DVec3, Mat2, Mat3, Mat4, Quat, Vec2, Vec3, Vec3A, vec2, vec3};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use rapier3d::na;

#[test]
fn lengths_and_directions_of_long_and_short_vectors() {
    for scale in [1.0 / 65536.0, 1.0, 65536.0] {
        let v = vec3(3.0, 4.0, 12.0) * scale;
        let unit = vec3(3.0, 4.0, 12.0) / 13.0;
        assert_eq!(v.length(), 13.0 * scale);
        assert_abs_diff_eq!(v.normalize(), unit, epsilon = 1e-6);
        assert_abs_diff_eq!(Vec3A::from(v).normalize_and_length().0, unit.into(), epsilon = 1e-6);
        assert_abs_diff_eq!(v.clamp_length(2.0, 2.0), unit * 2.0, epsilon = 1e-6);
        assert_eq!(v.clamp_length(12.0 * scale, 14.0 * scale), v);
        assert_abs_diff_eq!(Vec3::Z.project_onto(v), unit * unit.z, epsilon = 1e-6);

        let (right, diagonal) = (Vec2::X * scale, Vec2::ONE * scale);
        assert_abs_diff_eq!(diagonal.angle_to(right), -FRAC_PI_4, epsilon = 1e-6);
        let (right, up) = (Vec3::X * scale, Vec3::Y * scale);
        assert_abs_diff_eq!(right.angle_between(up), FRAC_PI_2, epsilon = 1e-6);
        assert_abs_diff_eq!(right.angle_to(up, Vec3::NEG_Z), -FRAC_PI_2, epsilon = 1e-6);
    }
    assert!(Vec2::ZERO.normalize().is_nan());
    assert_eq!(Vec2::INFINITY.try_normalize(), None);
    assert_eq!(Vec2::ZERO.normalize_or(Vec2::Y), Vec2::Y);
    assert_eq!(Vec2::NAN.normalize_and_length(), (Vec2::X, 0.0));
}

#[test]
fn inverses_of_large_and_small_matrices() {
    let turn = Quat::from_axis_angle(Vec3::ONE.normalize(), 1.0);
    for scale in [0.001, 1.0, 2000.0] {
        let matrix = Mat4::from_scale_rotation_translation(Vec3::splat(scale), turn, Vec3::X * scale);
        assert_abs_diff_eq!(matrix.inverse() * matrix, Mat4::IDENTITY, epsilon = 1e-5);
        let matrix = Mat3::from_mat4(matrix).as_dmat3();
        assert_abs_diff_eq!(matrix.inverse() * matrix, DMat3::IDENTITY, epsilon = 1e-5);
    }
    assert_eq!(Mat2::from_cols(vec2(1.0, 2.0), vec2(2.0, 4.0)).try_inverse(), None);
    assert_eq!(Mat3::ZERO.inverse_or_zero(), Mat3::ZERO);
}

#[test]
fn the_oldest_glam_has_the_same_bodies() {
    use glam_021::{Mat3, Vec2, Vec3};
    assert!(Vec2::new(100000.0, 0.0).normalize().abs_diff_eq(Vec2::X, 1e-6));
    assert!((Mat3::from_diagonal(Vec3::splat(2000.0)).inverse() * 2000.0).abs_diff_eq(Mat3::IDENTITY, 1e-6));
}

#[test]
fn conversions_to_nalgebra_and_back() {
    let (turn, v) = (Quat::from_rotation_z(FRAC_PI_2), vec3(1.0, 2.0, 3.0));
    let by_quaternion = na::UnitQuaternion::from(turn) * na::Vector3::from(v);
    let by_matrix = na::Matrix3::from(Mat3::from_quat(turn)) * na::Point3::from(v);
    let back = Mat4::from(na::Isometry3::from(turn)).transform_point3(v);
    for turned in [by_quaternion.into(), by_matrix.into(), back] {
        assert_abs_diff_eq!(turned, vec3(-2.0, 1.0, 3.0), epsilon = 1e-6);
    }
    assert_eq!(DVec3::from(na::Vector3::<f64>::z()), DVec3::Z);
}

#[test]
fn a_default_tolerance_is_that_of_f32() {
    approx::assert_relative_eq!(Vec2::ONE.normalize().x, 0.707_106_77_f32);
    approx::assert_relative_ne!(Vec2::ONE.normalize().x, 0.707_106_f32, epsilon = 0.0);
}

#[test]
fn random_vectors_fill_their_box() {
    let (mut rng, low, high) = (StdRng::seed_from_u64(1), vec2(-1.0, 10.0), vec2(3.0, 20.0));
    let uniform = rand::distr::Uniform::new(low, high).unwrap();
    let points: Vec<Vec2> = (0..10_000).map(|_| rng.sample(uniform)).collect();
    assert!(points.iter().all(|point| point.cmpge(low).all() && point.cmplt(high).all()));
    // Five standard deviations of the mean of y.
    assert_abs_diff_eq!(points.iter().sum::<Vec2>() / 10_000.0, vec2(1.0, 15.0), epsilon = 0.15);
    assert!(rng.random::<Quat>().is_normalized());
}
