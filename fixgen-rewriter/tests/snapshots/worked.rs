#[fixed(Q16_16, saturating)]
fn pull(body: &Body) -> f32 {
    9.81 * body.angle().sin()
}
