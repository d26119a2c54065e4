#[fixed(Q8_8, saturate)]
fn unset() -> [f32; 2] {
    [f32::NAN, 200.0]
}
