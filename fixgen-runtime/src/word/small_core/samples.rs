//! The operands that the tests of this folder try.

/// Edges, then seeded integers of every length, some with many low zeros.
pub(super) fn pairs() -> impl Iterator<Item = (i32, i32)> {
    let sizes = [0, 1, 0x7fff, 0x8000, 0xffff, 0x1_0000, 0x1_ffff, 1 << 30, 0x7fff_0000, i32::MAX];
    let edges = move || sizes.into_iter().flat_map(|size| [size, -size, !size]);
    let mut rng = fastrand::Rng::with_seed(1);
    let mut spread = move || rng.i32(..) >> rng.u32(..32) << (rng.u32(..4) / 3 * rng.u32(..20));
    let edges = edges().flat_map(move |a| edges().map(move |b| (a, b)));
    edges.chain((0..500_000).map(move |_| (spread(), spread())))
}
