use fixgen::fixed;

#[fixed(Q16_17, saturating)]
fn step(x: f32) -> f32 {
    x.sqrt() * 2.0 + f32::MAX
}

fn main() {
    step(fixgen::Q16_16::ONE);
}
