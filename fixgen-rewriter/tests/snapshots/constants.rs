#[fixed(Q8_8)]
mod tuning {
    const DT: f32 = 1.0 / 60.0;
    const TWICE: f32 = DT * 2.0;
    const EIGHTH: f32 = PI / 4.0;
    fn band(x: f32) -> bool {
        match x {
            0.0..=1.0 => true,
            _ => false,
        }
    }
}
