use fixgen::StateHash;

#[derive(StateHash)]
enum Effect {
    #[state_hash(skip)]
    Spark(u8),
}

#[derive(StateHash)]
struct Twice(#[state_hash(skip, with = drop)] u8);

#[derive(StateHash)]
struct Unknown(#[state_hash(ignore)] u8);

fn main() {}
