use fixgen::fixed;

#[fixed(Q16_16)]
fn exponent(x: f32) -> u32 {
    (x.to_bits() >> 23) & 0xff
}

fn main() {}
