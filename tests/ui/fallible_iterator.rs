struct Halving(fixgen::Q16_16);

impl Iterator for Halving {
    type Item = fixgen::Q16_16;

    #[fixgen::fixed(Q16_16, fallible)]
    fn next(&mut self) -> Option<f32> {
        Some(self.0 / 2.0)
    }
}

fn main() {
    Halving(fixgen::Q16_16::ONE).next();
}
