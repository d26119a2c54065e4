#[fixed(Q16_16, saturating)]
fn step(body: &mut Body, dt: f32) {
    body.v += 9.81 * body.angle().sin() * dt;
    body.x = -body.x.clamp(0.0, dt);
}
