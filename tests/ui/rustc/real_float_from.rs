use fixgen::fixed;

fn sensor() -> f32 {
    0.5
}

#[fixed(Q16_16)]
fn read() -> f64 {
    f64::from(sensor()) * 2.0
}

fn main() {}
