#[fixgen::fixed(X32_32)]
struct Point(f32);

#[fixgen::fixed(X32_32)]
fn key(point: &Point) -> u32 {
    point.0.to_bits()
}

fn main() {}
