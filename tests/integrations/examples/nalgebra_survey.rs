//! Runs nalgebra's routines on random input in fixed point and in `f64`, and prints the table in
//! `docs/integrations.md`.

use std::panic;

use fixgen::{Q16_16, Q32_32};
use nalgebra::{Matrix4, RealField, Rotation3, UnitQuaternion, Vector3, convert};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

const TRIALS: usize = 1000;
/// The forms of the iterative routines without `try_` have no such limit.
const ITERATIONS: usize = 1000;

/// Takes a matrix with entries in `-1..1`.
type Routine<T> = fn(Matrix4<T>) -> Option<Vec<T>>;

fn routines<T: RealField + Copy>() -> [(&'static str, Routine<T>); 16] {
    [
        ("`lu().solve`", |m| entries(&definite(m).lu().solve(&m)?)),
        ("`cholesky().solve`", |m| entries(&definite(m).cholesky()?.solve(&m))),
        ("`qr().solve`", |m| entries(&definite(m).qr().solve(&m)?)),
        ("`try_inverse`", |m| entries(&definite(m).try_inverse()?)),
        ("`try_inverse`, of A / 1000", |m| inverse_of_small(m, Matrix4::try_inverse)),
        ("`lu().try_inverse`, of A / 1000", |m| inverse_of_small(m, |m| m.lu().try_inverse())),
        ("`try_svd`, `eps` one step", |m| singular_values(m, T::default_epsilon())),
        ("`try_svd`, `eps` 4√step", |m| singular_values(m, coarse_epsilon())),
        ("`try_symmetric_eigen`, `eps` one step", |m| eigenvalues(m, T::default_epsilon())),
        ("`try_symmetric_eigen`, `eps` 4√step", |m| eigenvalues(m, coarse_epsilon())),
        ("`try_schur`, eigenvalues", |m| {
            sorted(&definite(m).try_schur(T::default_epsilon(), ITERATIONS)?.eigenvalues()?)
        }),
        ("`normalize`", |m| entries(&vector(m, 0).normalize())),
        ("`UnitQuaternion::new`, times a vector", |m| entries(&(rotation(m, 0) * vector(m, 1)))),
        ("`slerp`", |m| entries(&rotation(m, 0).slerp(&rotation(m, 1), convert(0.25)).coords)),
        ("`rotation_between`", |m| {
            entries(&UnitQuaternion::rotation_between(&vector(m, 0), &vector(m, 1))?.coords)
        }),
        ("`Rotation3::angle`, of R·Rᵀ", |m| {
            let rotation = Rotation3::new(vector(m, 0));
            Some(vec![(rotation * rotation.transpose()).angle()])
        }),
    ]
}

/// Symmetric, with eigenvalues from 1 to at most 17.
fn definite<T: RealField + Copy>(m: Matrix4<T>) -> Matrix4<T> {
    m * m.transpose() + Matrix4::identity()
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
    values.sort_by(|a, b| a.partial_cmp(b).expect("no eigenvalue is NaN"));
    Some(values)
}

/// The worst error of the routine at `index`, and how often it had no result.
fn survey<T: RealField + Copy + panic::UnwindSafe>(index: usize) -> String {
    let (routine, reference) = (routines::<T>()[index].1, routines::<f64>()[index].1);
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let (mut worst, mut panics, mut refusals) = (0.0_f64, 0, 0);
    for _ in 0..TRIALS {
        let exact = Matrix4::from_fn(|_, _| rng.random_range(-Q16_16::ONE..Q16_16::ONE).to_f64());
        let input = exact.cast::<T>();
        match panic::catch_unwind(move || routine(input)) {
            Ok(Some(results)) => {
                for (ours, float) in results.iter().zip(reference(exact).into_iter().flatten()) {
                    worst =
                        worst.max((float - nalgebra::convert_ref_unchecked::<T, f64>(ours)).abs());
                }
            }
            Ok(None) => refusals += 1,
            Err(_) => panics += 1,
        }
    }
    let error = (panics + refusals < TRIALS).then(|| format!("{worst:.0e}"));
    let failures =
        [(panics, "panics"), (refusals, "`None`")].into_iter().filter(|&(count, _)| count > 0);
    let failures = failures.map(|(count, kind)| format!("{count} {kind}"));
    error.into_iter().chain(failures).collect::<Vec<_>>().join(", ")
}

fn main() {
    panic::set_hook(Box::new(|_| ()));
    println!("| Routine | Q16.16 | Q32.32 |\n| --- | --- | --- |");
    for (index, (name, _)) in routines::<f64>().iter().enumerate() {
        println!("| {name} | {} | {} |", survey::<Q16_16>(index), survey::<Q32_32>(index));
    }
}
