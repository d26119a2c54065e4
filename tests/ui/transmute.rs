use fixgen::fixed;

#[fixed(Q16_16)]
fn bits(x: f32) -> u32 {
    unsafe { std::mem::transmute::<f32, u32>(x) }
}

fn main() {}
