// @generated from tables/src/runtime. To change it, edit that and run:
//     FIXGEN_REGENERATE=1 cargo test -p fixgen-tables --lib runtime

//! Mathematical constants, and those of the fast inverse square root.

/// `E · 2^124`, rounded down.
#[rustfmt::skip]
pub const E_Q124: u128 = 0x2b7e151628aed2a6abf7158809cf4f3c;

/// `EULER_GAMMA · 2^124`, rounded down.
#[rustfmt::skip]
pub const EULER_GAMMA_Q124: u128 = 0x093c467e37db0c7a4d1be3f810152cb5;

/// `FRAC_1_PI · 2^124`, rounded down.
#[rustfmt::skip]
pub const FRAC_1_PI_Q124: u128 = 0x0517cc1b727220a94fe13abe8fa9a6ee;

/// `FRAC_1_SQRT_2 · 2^124`, rounded down.
#[rustfmt::skip]
pub const FRAC_1_SQRT_2_Q124: u128 = 0x0b504f333f9de6484597d89b3754abe9;

/// `FRAC_2_PI · 2^124`, rounded down.
#[rustfmt::skip]
pub const FRAC_2_PI_Q124: u128 = 0x0a2f9836e4e441529fc2757d1f534ddc;

/// `FRAC_2_SQRT_PI · 2^124`, rounded down.
#[rustfmt::skip]
pub const FRAC_2_SQRT_PI_Q124: u128 = 0x120dd750429b6d11ae3a914fed7fd868;

/// `FRAC_PI_2 · 2^124`, rounded down.
#[rustfmt::skip]
pub const FRAC_PI_2_Q124: u128 = 0x1921fb54442d18469898cc51701b839a;

/// `FRAC_PI_3 · 2^124`, rounded down.
#[rustfmt::skip]
pub const FRAC_PI_3_Q124: u128 = 0x10c152382d73658465bb32e0f567ad11;

/// `FRAC_PI_4 · 2^124`, rounded down.
#[rustfmt::skip]
pub const FRAC_PI_4_Q124: u128 = 0x0c90fdaa22168c234c4c6628b80dc1cd;

/// `FRAC_PI_6 · 2^124`, rounded down.
#[rustfmt::skip]
pub const FRAC_PI_6_Q124: u128 = 0x0860a91c16b9b2c232dd99707ab3d688;

/// `FRAC_PI_8 · 2^124`, rounded down.
#[rustfmt::skip]
pub const FRAC_PI_8_Q124: u128 = 0x06487ed5110b4611a62633145c06e0e6;

/// `GOLDEN_RATIO · 2^124`, rounded down.
#[rustfmt::skip]
pub const GOLDEN_RATIO_Q124: u128 = 0x19e3779b97f4a7c15f39cc0605cedc83;

/// `LN_10 · 2^124`, rounded down.
#[rustfmt::skip]
pub const LN_10_Q124: u128 = 0x24d763776aaa2b05ba95b58ae0b4c28a;

/// `LN_2 · 2^124`, rounded down.
#[rustfmt::skip]
pub const LN_2_Q124: u128 = 0x0b17217f7d1cf79abc9e3b39803f2f6a;

/// `LOG10_2 · 2^124`, rounded down.
#[rustfmt::skip]
pub const LOG10_2_Q124: u128 = 0x04d104d427de7fbcc47c4acd605be48b;

/// `LOG10_E · 2^124`, rounded down.
#[rustfmt::skip]
pub const LOG10_E_Q124: u128 = 0x06f2dec549b9438ca9aadd557d699ee1;

/// `LOG2_10 · 2^124`, rounded down.
#[rustfmt::skip]
pub const LOG2_10_Q124: u128 = 0x35269e12f346e2bf924afdbfd36bf6d3;

/// `LOG2_E · 2^124`, rounded down.
#[rustfmt::skip]
pub const LOG2_E_Q124: u128 = 0x171547652b82fe1777d0ffda0d23a7d1;

/// `PI · 2^124`, rounded down.
#[rustfmt::skip]
pub const PI_Q124: u128 = 0x3243f6a8885a308d313198a2e0370734;

/// `SQRT_2 · 2^124`, rounded down.
#[rustfmt::skip]
pub const SQRT_2_Q124: u128 = 0x16a09e667f3bcc908b2fb1366ea957d3;

/// `TAU · 2^124`, rounded down.
#[rustfmt::skip]
pub const TAU_Q124: u128 = 0x6487ed5110b4611a62633145c06e0e68;

/// The fast inverse square root's constant for `f32`.
#[rustfmt::skip]
pub const RSQRT_MAGIC_F32: u32 = 0x5F3759DF;

/// The fast inverse square root's constant for `f64`.
#[rustfmt::skip]
pub const RSQRT_MAGIC_F64: u64 = 0x5FE6F796C00C5C00;
