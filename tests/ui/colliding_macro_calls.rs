use fixgen::fixed;

#[fixed(Q16_16)]
mod sizes {
    pub struct Size;

    macro_rules! conversions {
        ($t:ty) => {
            impl From<$t> for Size {
                fn from(_: $t) -> Self {
                    Self
                }
            }

            impl From<[$t; 2]> for Size {
                fn from(_: [$t; 2]) -> Self {
                    Self
                }
            }
        };
    }

    conversions!(f32);
    conversions!(f64);
}

fn main() {}
