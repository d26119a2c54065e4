#[fixgen::fixed(Q16_16)]
fn main() {
    let (dt, push) = (1.0 / 512.0, 5000.0);
    let mut x = 0.0;
    for _ in 0..100 {
        let half_square = dt * (dt / 2.0); // product
        x += half_square * push; // drift
    }
    println!("{x:.3}");
}
