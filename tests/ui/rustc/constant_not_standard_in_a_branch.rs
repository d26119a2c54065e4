const TAU: f32 = 0.02;

#[fixgen::fixed(Q16_16)]
pub const DECAY: f32 = if false { TAU * 2.0 } else { TAU * 3.0 };

fn main() {}
