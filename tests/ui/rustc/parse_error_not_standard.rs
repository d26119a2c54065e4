struct ParseFloatError;

#[fixgen::fixed(Q16_16)]
fn report(_: ParseFloatError) {}

fn main() {}
