use fixgen::fixed;

type Real = fixgen::Q16_16;

#[fixed(Real)]
pub fn share(x: f32) -> f32 {
    x - 1e6
}

fn main() {}
