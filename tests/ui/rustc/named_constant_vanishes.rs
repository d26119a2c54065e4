#[fixgen::fixed(Q16_16)]
pub mod tuning {
    const STEP: f32 = 0.001;
    pub const FALL: f32 = 4.9 * (STEP * STEP);
    pub static GAINS: [f32; 2] = [STEP, STEP / 1000.0 - STEP * STEP * 2.0];
    const FINE: fixgen::Q32_32 = fixgen::Q32_32::EPSILON;
    pub const COARSE: f32 = FINE as f32;
}

fn main() {}
