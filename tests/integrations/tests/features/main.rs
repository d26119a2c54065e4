//! Each optional feature, used through the real crate.

mod float_traits;
mod foreign_macros;
mod foreign_maths;
mod generic;
mod kalman;
mod linear_algebra;
mod older_versions;
mod random;
mod small_crates;
mod stored;
mod stored_extended;
mod text_formats;

fn seeded() -> impl rand::Rng {
    <rand::rngs::Xoshiro256PlusPlus as rand::SeedableRng>::seed_from_u64(1)
}
