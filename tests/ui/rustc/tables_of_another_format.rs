use fixgen::fixed;

mod tables {
    pub const FRAC_BITS: u32 = 24;
    pub const SIN: [i32; 4] = [0, 1 << 24, 0, -1 << 24];
}

#[fixed(Q16_16, tables = tables)]
fn wave(x: f32) -> f32 {
    x.sin() + x.cos()
}

fn main() {}
