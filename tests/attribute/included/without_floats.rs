pub const PAIR: (u8, u8) = (1, ((0, 2),).0.1);

#[fixgen::fixed(Q16_16)]
pub fn half() -> f32 {
    0.5
}
