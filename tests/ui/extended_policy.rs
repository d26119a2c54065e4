#[fixgen::fixed(X32_32, saturating)]
fn square(x: f32) -> f32 {
    x * x
}

fn main() {}
