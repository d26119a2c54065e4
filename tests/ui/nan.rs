use fixgen::fixed;

#[fixed(Q16_16)]
mod filter {
    type Sample = f32;

    pub fn start() -> Sample {
        let previous = Sample::NAN;
        previous.abs() + 1.0
    }
}

fn main() {}
