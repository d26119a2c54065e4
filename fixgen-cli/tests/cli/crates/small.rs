// </pre><script>alert(1)</script> & `
#[fixgen::fixed(Q8_8, saturating)]
fn main() {
    for x in [0.5, 12.0] {
        println!("<b>{}</b>", x * x < 0.251);
    }
    println!("{}", f32::from_f64(0.001) < 0.0039 && f32::from_f64(0.001) == 0.0);
}
