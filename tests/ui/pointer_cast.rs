#[fixgen::fixed(Q16_16)]
fn sign(x: f32) -> u32 {
    unsafe { *(&x as *const f32 as *const u32) >> 31 }
}

fn main() {
    sign(fixgen::Q16_16::ONE);
}
