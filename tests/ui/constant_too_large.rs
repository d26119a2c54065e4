use fixgen::fixed;

#[fixed(Q16_16, saturating)]
fn energy(mass: f32) -> f32 {
    let speed = 299_792.458;
    (mass * speed).max(speed.sqrt())
}

fn main() {}
