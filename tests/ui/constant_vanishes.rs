use fixgen::fixed;

#[fixed(Q16_16)]
fn is_still(speed: f32) -> bool {
    speed.abs() < 1e-3 / 1000.0
}

fn main() {}
