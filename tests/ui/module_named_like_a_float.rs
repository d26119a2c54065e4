mod elsewhere {
    pub mod f32 {
        pub fn max(a: fixgen::Q16_16, _: fixgen::Q16_16) -> fixgen::Q16_16 {
            a
        }
    }
}

#[fixgen::fixed(Q16_16)]
fn main() {
    #[allow(unused_imports)]
    use elsewhere::f32;
    f32::max(1.0, 2.0);
}
