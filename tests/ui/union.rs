#[fixgen::fixed(Q16_16)]
mod punning {
    type Real = f64;

    #[derive(Clone, Copy)]
    struct Words(u32, u32);

    union Direct {
        float: f32,
        bytes: [u8; 4],
    }

    union BehindNames {
        float: Real,
        words: Words,
    }
}

fn main() {}
