use fixgen::fixed;

#[fixed(X64_64, trig = lut)]
fn wave(x: f64) -> f64 {
    x.sin()
}

fn main() {}
