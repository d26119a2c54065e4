#[fixed(Q16_16)]
fn step(v: &mut f32, dt: f32, cells: &[f32], n: usize) -> usize {
    *v -= 9.81 * dt.sin() / 3.0;
    let turn = std::f32::consts::PI / 180.0 * n as f32;
    (cells[n].max(turn) * *v) as usize + 1
}
