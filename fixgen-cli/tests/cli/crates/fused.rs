#[fixgen::fixed(Q16_16, fused)]
fn main() {
    let (x, y, n) = std::hint::black_box((3000.0f32, 4000.0f32, 1u32 << 30));
    let length = (x * x + y * y).sqrt(); // root
    let share = x * y / (x * x + y * y); // quotient
    let unit = n as f32 / 4294967296.0 * x; // product
    let is_near = x * x + y * y < 1e9; // lt
    let cross: f32 = [[x, y], [-y, x]].iter().map(|[a, b]| a * b).sum(); // sum
    println!("{length} {share} {unit} {is_near} {cross}");
    if std::env::args().len() > 1 {
        _ = x * x - y; // too large
    }
}
