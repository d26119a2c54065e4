use fixgen::fixed;

const TAU: f32 = 0.02;

#[fixed(Q16_16)]
fn decay(x: f32) -> f32 {
    x * TAU
}

fn main() {
    decay(fixgen::Q16_16::ONE);
}
