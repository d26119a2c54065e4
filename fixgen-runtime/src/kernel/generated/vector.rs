// @generated from tables/src/runtime. To change it, edit that and run:
//     FIXGEN_REGENERATE=1 cargo test -p fixgen-tables --lib runtime

//! Constants of the slice kernels.

/// `cos(π·√w)` for `w` in `0..=1/4`, constant first. Before rounding, it is within 2^-31.
#[rustfmt::skip]
pub const COS_Q28: [i32; 6] = [
    268435456, -1324675862, 1089501444, -358418243, 63065505, -6548838,
];
