use fixgen::fixed;

#[fixed(Q16_16)]
fn probability(x: f32) -> f32 {
    0.5 + libm::erff(x) / 2.0
}

fn main() {}
