type Real = fixgen::Q16_16;

#[fixgen::fixed(crate::Real)]
mod needs_a_float {
    pub const UNSET: f32 = f32::NAN;

    pub fn key(x: f32) -> u32 {
        x.to_bits()
    }

    pub trait Scalar {}
    impl Scalar for f32 {}
    impl Scalar for f64 {}
}

fn main() {}
