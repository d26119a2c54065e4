use fixgen::fixed;

#[fixed(Q16_16, fused = yes)]
fn dot(a: [f32; 2], b: [f32; 2]) -> f32 {
    a[0] * b[0] + a[1] * b[1]
}

fn main() {}
