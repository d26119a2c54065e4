//! What depends on the width of an address by right, and so has no hash.

use fixgen::fixed;

// A constant `as usize` saturates at that width. This is checked as the suite is compiled.
const _: () = {
    #[fixed(Q16_16)]
    const SIZES: (usize, isize) = (5e9 as usize, -5e9 as isize);
    assert!(SIZES.0 == 5e9 as usize && SIZES.1 == -5e9 as isize);
};
