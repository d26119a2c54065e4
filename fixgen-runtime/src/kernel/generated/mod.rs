//! Tables and constants that `fixgen-tables` wrote. Their recipes are in `tables/src/runtime`.

pub(crate) mod approximate;
pub(crate) mod coarse;
pub(crate) mod consts;
pub(crate) mod cubic;
pub(crate) mod fine;
pub(crate) mod long;
pub(crate) mod vector;
pub(crate) mod wide;
