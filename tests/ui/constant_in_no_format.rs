use fixgen::fixed;

#[fixed(Q32_32)]
const AVOGADRO: f64 = 6.022e23;

fn main() {}
