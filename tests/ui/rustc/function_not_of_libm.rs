fn cosf(degrees: f32) -> f32 {
    degrees.to_radians().cos()
}

#[fixgen::fixed(Q16_16)]
fn main() {
    cosf(60.0);
}
