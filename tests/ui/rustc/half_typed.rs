use fixgen::fixed;

#[fixed(Q16_16)]
fn step(x: f32) -> f32 {
    let y = x * ;
    y + 1.0
}

fn main() {
    step(fixgen::Q16_16::ONE);
}
