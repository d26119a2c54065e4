#[fixed(Q16_16)]
fn energy(mass: f32, v: f32) -> f32 {
    0.1 * mass * v
}
