//! Square roots.

use crate::outcome::Outcome;
use crate::{ErrorKind, Fixed, Raw};

/// `√x`.
#[inline]
pub const fn sqrt<I: Raw, const F: u32>(x: Fixed<I, F>) -> Outcome<Fixed<I, F>> {
    if x.is_sign_negative() {
        return Outcome::failed("sqrt", ErrorKind::Domain, Fixed::ZERO);
    }
    let square = (x.wide() as u128) << F;
    let floor = square.isqrt();
    Outcome::exact(Fixed::wrap((floor + (square - floor * floor > floor) as u128) as i64))
}
