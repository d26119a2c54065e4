use fixgen::fixed;

#[fixed(Q16_16)]
const PRECISION: u32 = f32::MANTISSA_DIGITS;

fn main() {}
