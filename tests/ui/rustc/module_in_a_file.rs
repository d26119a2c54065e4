use fixgen::fixed;

#[fixed(Q16_16)]
mod game {
    mod physics;
}

fn main() {}
