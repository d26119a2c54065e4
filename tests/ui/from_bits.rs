use fixgen::fixed;

#[fixed(Q16_16)]
fn power_of_two(n: u32) -> f32 {
    f32::from_bits((n + 127) << 23) * 2.0
}

fn main() {}
