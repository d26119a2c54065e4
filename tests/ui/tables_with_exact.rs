use fixgen::fixed;

#[fixed(Q16_16, trig = exact, tables = crate::tables)]
fn wave(x: f32) -> f32 {
    x.sin()
}

fn main() {}
