//! Runs nalgebra's routines on random input in fixed point and in `f64`, and prints the table in
//! `docs/integrations.md`.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{panic, thread};

use fixgen::{Q16_16, Q32_32, X32_32, X64_64};
use nalgebra::{
    Matrix3, Matrix4, RealField, Rotation3, UnitQuaternion, Vector3, convert, convert_ref_unchecked,
};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

const TRIALS: usize = 1000;
/// The forms of the iterative routines without `try_` have no such limit.
const ITERATIONS: usize = 1000;
/// A routine that takes longer than this for one input is taken to hang.
const PATIENCE: Duration = Duration::from_secs(10);

/// Takes a matrix with entries in `-1..1`.
type Routine<T> = fn(Matrix4<T>) -> Option<Vec<T>>;

fn routines<T: RealField + Copy>() -> [(&'static str, Routine<T>); 23] {
    [
        ("`lu().solve`", |m| entries(&definite(m).lu().solve(&m)?)),
        ("`cholesky().solve`", |m| entries(&definite(m).cholesky()?.solve(&m))),
        ("`qr().solve`", |m| entries(&definite(m).qr().solve(&m)?)),
        ("`try_inverse`", |m| entries(&definite(m).try_inverse()?)),
        ("`try_inverse`, of A / 1000", |m| inverse_of_small(m, Matrix4::try_inverse)),
        ("`lu().try_inverse`, of A / 1000", |m| inverse_of_small(m, |m| m.lu().try_inverse())),
        ("`try_svd`, `eps` = `EPSILON`", |m| singular_values(m, T::default_epsilon())),
        ("`try_svd`, `eps` = 4√`EPSILON`", |m| singular_values(m, coarse_epsilon())),
        ("`try_symmetric_eigen`, `eps` = `EPSILON`", |m| eigenvalues(m, T::default_epsilon())),
        ("`try_symmetric_eigen`, `eps` = 4√`EPSILON`", |m| eigenvalues(m, coarse_epsilon())),
        ("`try_schur`, eigenvalues", |m| {
            sorted(&definite(m).try_schur(T::default_epsilon(), ITERATIONS)?.eigenvalues()?)
        }),
        ("`normalize`", |m| entries(&vector(m, 0).normalize())),
        ("`UnitQuaternion::new`, times a vector", |m| entries(&(rotation(m, 0) * vector(m, 1)))),
        ("`slerp`", |m| entries(&rotation(m, 0).slerp(&rotation(m, 1), convert(0.25)).coords)),
        ("`UnitQuaternion::rotation_between`", |m| {
            entries(&UnitQuaternion::rotation_between(&vector(m, 0), &vector(m, 1))?.coords)
        }),
        ("`Rotation3::rotation_between`", |m| turned(vector(m, 0), vector(m, 1))),
        ("the same, of v and v + w / 10,000", |m| {
            turned(vector(m, 0), vector(m, 0) + vector(m, 1) / convert::<_, T>(1e4))
        }),
        ("`Rotation3::from_matrix`", |m| {
            let noise = m.fixed_view::<3, 3>(1, 1) / convert::<_, T>(10.0);
            nearest_rotation(Rotation3::new(vector(m, 0)).matrix() + noise)
        }),
        ("`Rotation3::angle`, of R·Rᵀ", |m| {
            let rotation = Rotation3::new(vector(m, 0));
            Some(vec![(rotation * rotation.transpose()).angle()])
        }),
        ("`exp`, of M / 100", |m| entries(&(m / convert::<_, T>(100.0)).exp())),
        ("`(S / 256).exp().pow(256)`", |m| {
            entries(&(skew(m) / convert::<_, T>(256.0)).exp().pow(256))
        }),
        // These come last, since a routine that hangs keeps its thread busy to the end.
        ("`exp`, of M", |m| entries(&m.exp())),
        ("`exp`, of S", |m| entries(&skew(m).exp())),
    ]
}

/// Symmetric, with eigenvalues from 1 to at most 17.
fn definite<T: RealField + Copy>(m: Matrix4<T>) -> Matrix4<T> {
    m * m.transpose() + Matrix4::identity()
}

/// S, whose entries reach 10. Its exponential is a rotation.
fn skew<T: RealField + Copy>(m: Matrix4<T>) -> Matrix4<T> {
    (m - m.transpose()) * convert::<_, T>(5.0)
}

fn inverse_of_small<T: RealField + Copy>(
    m: Matrix4<T>,
    invert: fn(Matrix4<T>) -> Option<Matrix4<T>>,
) -> Option<Vec<T>> {
    let scale: T = convert(1000.0);
    entries(&(invert(definite(m) / scale)? / scale))
}

/// Large enough that its square does not vanish.
fn coarse_epsilon<T: RealField>() -> T {
    T::default_epsilon().sqrt() * convert(4.0)
}

fn singular_values<T: RealField + Copy>(m: Matrix4<T>, epsilon: T) -> Option<Vec<T>> {
    entries(&m.try_svd(false, false, epsilon, ITERATIONS)?.singular_values)
}

fn eigenvalues<T: RealField + Copy>(m: Matrix4<T>, epsilon: T) -> Option<Vec<T>> {
    sorted(&definite(m).try_symmetric_eigen(epsilon, ITERATIONS)?.eigenvalues)
}

/// The direction of `from`, turned by the rotation that should take it to that of `to`.
fn turned<T: RealField + Copy>(from: Vector3<T>, to: Vector3<T>) -> Option<Vec<T>> {
    entries(&(Rotation3::rotation_between(&from, &to)? * from.normalize()))
}

/// What `from_matrix` gives, or `None` if it would still be turning after `ITERATIONS`.
fn nearest_rotation<T: RealField + Copy>(m: Matrix3<T>) -> Option<Vec<T>> {
    let [rotation, next] = [ITERATIONS, ITERATIONS + 1].map(|limit| {
        Rotation3::from_matrix_eps(&m, T::default_epsilon(), limit, Rotation3::identity())
    });
    entries(rotation.matrix()).filter(|_| rotation == next || !next[(0, 0)].is_finite())
}

fn vector<T: RealField + Copy>(m: Matrix4<T>, column: usize) -> Vector3<T> {
    m.column(column).xyz()
}

fn rotation<T: RealField + Copy>(m: Matrix4<T>, column: usize) -> UnitQuaternion<T> {
    UnitQuaternion::new(vector(m, column))
}

fn entries<'a, T: Copy + 'a>(matrix: impl IntoIterator<Item = &'a T>) -> Option<Vec<T>> {
    Some(matrix.into_iter().copied().collect())
}

fn sorted<'a, T: RealField + Copy>(vector: impl IntoIterator<Item = &'a T>) -> Option<Vec<T>> {
    let mut values = entries(vector)?;
    values.sort_by(|a, b| a.partial_cmp(b).unwrap_or(b.is_finite().cmp(&a.is_finite())));
    Some(values)
}

/// An input, with what a routine gave for it, or its panic.
type Trial<T> = (Matrix4<f64>, thread::Result<Option<Vec<T>>>);

/// Runs `routine` on a thread of its own.
fn trials<T: RealField + Copy + panic::UnwindSafe>(
    routine: Routine<T>,
) -> mpsc::Receiver<Trial<T>> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        for _ in 0..TRIALS {
            let exact =
                Matrix4::from_fn(|_, _| rng.random_range(-Q16_16::ONE..Q16_16::ONE).to_f64());
            let input = exact.cast::<T>();
            _ = sender.send((exact, panic::catch_unwind(move || routine(input))));
        }
    });
    receiver
}

/// The worst error of the routine at `index`, and how often it had no result.
fn survey<T: RealField + Copy + panic::UnwindSafe>(index: usize) -> String {
    let (trials, reference) = (trials(routines::<T>()[index].1), routines::<f64>()[index].1);
    let (mut worst, mut panics, mut refusals, mut nans) = (0.0_f64, 0, 0, 0);
    loop {
        match trials.recv_timeout(PATIENCE) {
            Ok((exact, Ok(Some(results)))) => {
                let results: Vec<f64> = results.iter().map(convert_ref_unchecked).collect();
                if !results.iter().all(|result| result.is_finite()) {
                    nans += 1;
                    continue;
                }
                for (ours, float) in results.iter().zip(reference(exact).into_iter().flatten()) {
                    worst = worst.max((float - ours).abs());
                }
            }
            Ok((_, Ok(None))) => refusals += 1,
            Ok((_, Err(_))) => panics += 1,
            Err(RecvTimeoutError::Timeout) => return "hangs".into(),
            Err(RecvTimeoutError::Disconnected) => break,
        }
    }
    let error = (panics + refusals + nans < TRIALS).then(|| format!("{worst:.0e}"));
    let failures = [(panics, "panics"), (nans, "NaN"), (refusals, "`None`")]
        .into_iter()
        .filter(|&(count, _)| count > 0);
    let failures = failures.map(|(count, kind)| format!("{count} {kind}"));
    error.into_iter().chain(failures).collect::<Vec<_>>().join(", ")
}

fn main() {
    panic::set_hook(Box::new(|_| ()));
    println!("| Routine | Q16.16 | Q32.32 | X32.32 | X64.64 | `f32` |\n|{}", " --- |".repeat(6));
    let columns =
        [survey::<Q16_16>, survey::<Q32_32>, survey::<X32_32>, survey::<X64_64>, survey::<f32>];
    for (index, (name, _)) in routines::<f64>().iter().enumerate() {
        println!("| {name} | {} |", columns.map(|column| column(index)).join(" | "));
    }
}
