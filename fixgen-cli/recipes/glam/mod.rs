//! What fixgen's recipe adds to glam.

pub(crate) mod wide;

use fixgen::{StateHash, StateHasher};
use fixgen_format::Real;

/// Not derived, since a `Vec3A` may have a fourth field that is no part of its value.
impl StateHash for crate::Vec3A {
    fn hash_into(&self, hasher: &mut StateHasher) {
        (self.x, self.y, self.z).hash_into(hasher);
    }
}
