//! The operators, as types.

/// An operator, as a type: each const argument would be one more body for the compiler to check.
pub trait Operator: Copy {
    /// Its symbol, or `'~'` for negation.
    const SYMBOL: char;
    /// Whether it is under `rounding = truncate`.
    const TRUNCATE: bool;
    /// Unless zero, the raw value of a constant right operand of `/`.
    const DIVISOR: i64 = 0;
    /// Whether it is part of a shape that `fused` rounds once.
    const FUSES: bool = false;
}

macro_rules! operators {
    ($($name:ident $symbol:literal $truncate:literal),*) => {$(
        #[doc = concat!("`", $symbol, "`")]
        #[derive(Clone, Copy)]
        pub struct $name;

        impl Operator for $name {
            const SYMBOL: char = $symbol;
            const TRUNCATE: bool = $truncate;
        }
    )*};
}
operators!(
    Add '+' false, Sub '-' false, Mul '*' false, Div '/' false, Rem '%' false, Neg '~' false,
    TruncatingMul '*' true, TruncatingDiv '/' true
);

/// A division by the constant whose raw value is `DIVISOR`.
#[derive(Clone, Copy)]
pub struct By<const DIVISOR: i64, Division>(pub Division);

impl<const DIVISOR: i64, Division: Operator> Operator for By<DIVISOR, Division> {
    const SYMBOL: char = '/';
    const TRUNCATE: bool = Division::TRUNCATE;
    const DIVISOR: i64 = DIVISOR;
}

/// The same operator, rounding to nearest.
#[derive(Clone, Copy)]
pub struct Nearest<Op>(pub Op);

impl<Op: Operator> Operator for Nearest<Op> {
    const SYMBOL: char = Op::SYMBOL;
    const TRUNCATE: bool = false;
}

/// The same operator, in a shape that `fused` rounds once.
#[derive(Clone, Copy)]
pub struct Fused<Op>(pub Op);

impl<Op: Operator> Operator for Fused<Op> {
    const SYMBOL: char = Op::SYMBOL;
    const TRUNCATE: bool = Op::TRUNCATE;
    const FUSES: bool = true;
}
