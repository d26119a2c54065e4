use fixgen::fixed;

#[fixed(Q16_16)]
mod space {
    pub struct Vector(f32, f32);

    impl std::ops::Mul<f32> for Vector {
        type Output = Self;

        fn mul(self, k: f32) -> Self {
            Self(self.0 * k, self.1 * k)
        }
    }

    pub fn shrunk(v: Vector) -> Vector {
        v * 1e-12
    }
}

fn main() {}
