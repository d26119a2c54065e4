use fixgen::fixed;

mod tables {
    pub const FRAC_BITS: u32 = 16;
}

#[fixed(Q16_16, tables = tables)]
fn wave(x: f32) -> f32 {
    x.sin() + x.cos()
}

fn main() {}
