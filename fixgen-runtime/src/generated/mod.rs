//! Tables and constants that `fixgen-tables` wrote. Their recipes are in `tables/src/runtime`.

pub(crate) mod consts;
