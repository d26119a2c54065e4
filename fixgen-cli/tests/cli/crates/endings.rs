#[fixgen::fixed(Q16_16)]
pub fn square(whole: i32) -> f32 {
    let x = whole as f32;
    x * x // square
}

#[test]
fn threads() {
    for _ in 0..5 {
        std::thread::scope(|scope| {
            for _ in 0..4 {
                scope.spawn(|| (0..1000).for_each(|_| _ = square(2)));
            }
        });
    }
}
