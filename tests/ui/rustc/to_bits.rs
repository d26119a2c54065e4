use fixgen::fixed;

#[fixed(Q16_16)]
fn hash(values: &[f32]) -> u32 {
    values.iter().map(|x| x.to_bits()).fold(0, |hash: u32, bits: u32| hash ^ bits)
}

fn main() {}
