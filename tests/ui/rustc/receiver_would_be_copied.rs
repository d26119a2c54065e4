#[derive(Clone, Copy)]
struct Meter;

impl Meter {
    fn max(&mut self, x: fixgen::Q16_16) -> fixgen::Q16_16 {
        x
    }
}

#[fixgen::fixed(Q16_16)]
fn main() {
    let [mut a, mut b, mut c, mut d, mut e, f] = [Meter; 6];
    a.max(b.max(c.max(d.max(e.max(f.max(Default::default()))))));
}
