#[fixgen::fixed(Q16_16)]
mod drawing {
    use fixgen::fixed as numbers;

    #[numbers(skip)]
    pub fn opacity() -> f32 {
        0.1
    }
}

fn main() {
    drawing::opacity();
}
