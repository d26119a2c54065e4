use fixgen::fixed;

struct Stalled;

#[fixed(Q16_16, fallible)]
fn double(x: f32) -> Result<f32, Stalled> {
    Ok(x * 2.0 + x.sqrt())
}

fn main() {}
