//! Plain code that hands trait objects and pointers to the annotated library.

use game::calls::{Force, indirectly};

fn scaled(n: i32) -> i32 {
    (n as f32 * 1.5) as i32
}

struct Wind(f32);

impl Force for Wind {
    fn push(&self, n: i32) -> i32 {
        n * self.0 as i32 // float
    }

    fn draw(&self, n: i32) -> i32 {
        scaled(n)
    }

    fn by_path(&self) -> u8 {
        self.0 as u8 // float
    }
}

impl Drop for Wind {
    fn drop(&mut self) {
        self.0 /= 2.0; // float
    }
}

/// Its vtable has the shape of `Force`'s.
trait Sprite {
    fn paint(&self, n: i32) -> i32;
}

struct Fading(f32);

impl Sprite for Fading {
    fn paint(&self, n: i32) -> i32 {
        scaled(n)
    }
}

impl Drop for Fading {
    fn drop(&mut self) {
        self.0 /= 2.0;
    }
}

fn main() {
    let sprite: Box<dyn Sprite> = Box::new(Fading(1.0));
    let other_arguments: Box<dyn Fn(&u64) -> i8> = Box::new(|&n| (n as f32) as i8);
    let other_signature: fn(i32) -> i32 = scaled;
    println!("{} {} {}", sprite.paint(1), other_arguments(&1), other_signature(1));

    let closure = Box::new(|&n: &u8| (n as f32) as i8); // float
    let pointer = |n: i16| (n as f32) as i16; // float
    let call = |missing| indirectly(Box::new(Wind(1.0)), closure, pointer, missing);
    None.map(call);
    game::operations::generic_and_called(&game::Forgotten { x: 1.0, v: 2.0 }, ());
}
