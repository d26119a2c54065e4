use fixgen::fixed;

#[fixed(Q16_16)]
fn nudged(speed: f32) -> f32 {
    speed.abs() + 1e-3 / 1000.0
}

fn main() {}
