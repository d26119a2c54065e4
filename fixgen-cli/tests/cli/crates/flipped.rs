#[fixgen::fixed(Q16_16)]
fn main() {
    let mut level = 0.0;
    for _ in 0..10 {
        level += 0.1;
    }
    assert_eq!(level, f32::lit("1.00006"));
    if level > 1.00001 { // branch
        println!("spilt");
    }
}
