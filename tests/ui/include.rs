#[fixgen::fixed(Q16_16)]
mod world {
    include!(concat!("rustc/game/", "gravity.rs"));
    #[cfg(any())]
    include!("missing.rs");
}

fn main() {}
