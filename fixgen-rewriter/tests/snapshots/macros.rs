#[fixed(Q16_16)]
fn area(r: f32) -> Vec<f32> {
    macro_rules! square {
        ($x:expr) => { $x * $x };
    }
    assert!(r > 0.0);
    vec![square!(r + 0.5); 2]
}
