use fixgen::fixed;

fn sensor() -> f64 {
    0.5
}

#[fixed(Q16_16)]
fn read() -> f32 {
    sensor() as f32 * 2.0
}

fn main() {}
