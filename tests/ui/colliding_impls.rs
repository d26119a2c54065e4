use fixgen::fixed;

#[fixed(Q16_16)]
mod halves {
    pub trait Half {
        fn half(self) -> Self;
    }

    impl Half for f32 {
        fn half(self) -> f32 {
            self / 2.0
        }
    }

    impl Half for f64 {
        fn half(self) -> f64 {
            self / 2.0
        }
    }
}

fn main() {}
