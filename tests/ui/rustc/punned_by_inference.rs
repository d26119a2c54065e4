#[fixgen::fixed(Q16_16)]
fn puns(mut x: f32, values: &[f32], bytes: &[u8]) {
    unsafe {
        let _: u32 = std::mem::transmute(x);
        let _: [f32; 2] = std::mem::transmute(0u64);
        *(&mut x as *mut _ as *mut i32) ^= 1;
        let _ = *values.as_ptr().cast::<u32>();
        let _ = *(bytes.as_ptr() as *const f32);
        let _ = *(&(x * 2.0) as *const _ as *const u32);
        let _ = values.align_to::<u8>();
    }
}

type Real = fixgen::Q16_16;

#[fixgen::fixed(Q16_16)]
union Halves {
    whole: Real,
    halves: [u16; 2],
}

fn main() {
    puns(fixgen::Q16_16::ONE, &[], &[]);
}
