use fixgen::fixed;

#[fixed(Q1_15)]
fn is_positive(sample: f32) -> bool {
    matches!(sample, 0.0..=1.0)
}

fn main() {}
