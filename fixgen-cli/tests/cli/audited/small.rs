fn scale(n: i32) -> f32 {
    n as f32
}

#[fixgen::fixed(Q16_16)]
fn step(x: f32) -> f32 {
    let (_größe, _) = (scale(2), x);
    x * 1e-4
}

fn main() {
    step(fixgen::Q16_16::ONE);
}
