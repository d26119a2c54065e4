#[fixed(crate::Real, fallible)]
fn root(x: f32) -> Option<f32> {
    Some((x * 0.5).sqrt())
}
