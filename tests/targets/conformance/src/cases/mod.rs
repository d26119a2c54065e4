//! Which functions run in which formats.

/// Adds a case whose arguments are converted to the types that its body asks for.
macro_rules! case {
    ($cases:ident, $name:expr, $kind:ident, |$($arg:ident: $ty:ty),*| $result:expr) => {
        $cases.add($name, Inputs::$kind([$(stringify!($arg)),*].len()), |arguments, hasher| {
            let [$($arg,)* ..] = arguments;
            $(let $arg: $ty = Argument::from_low_bits($arg);)*
            $result.hash_into(hasher);
        })
    };
}

/// Adds a case whose arguments are `Operands` of the `$format`.
macro_rules! operand_case {
    ($cases:ident, $format:expr, $name:expr, $samples:expr, |$($arg:ident: $ty:ty),*| $result:expr) => {{
        const ARITY: usize = [$(stringify!($arg)),*].len();
        let count = Operands::new($format, $name, ARITY).count($samples);
        $cases.add($name, Inputs::Count(count), |[index, ..], hasher| {
            let [$($arg,)* ..] = Operands::new($format, $name, ARITY).get(index);
            $(let $arg: $ty = Operand::from_operand($arg);)*
            $result.hash_into(hasher);
        })
    }};
}

mod attribute;
mod conversions;
mod int8;
mod methods;
mod rounded_once;
mod slices;
mod stand_ins;
mod text;
mod tuned;

use fixgen::kind::Finite;
use fixgen::{Fixed, Raw, StateHash, StateHasher};

use crate::inputs::{Argument, format_of};
use crate::operands::Operand;
use crate::{Arguments, Case, Format, Inputs};

/// Passes on each case, in the order of `golden.txt`.
pub fn for_each_case(visit: &mut dyn FnMut(Case)) {
    let cases = &mut Cases { format: format_of::<i8, 0>(), visit };
    // The popular formats, the ends, the last with coarse kernels, and one whose fine kernels are
    // often in doubt.
    scalar::<i8, 4>(cases);
    scalar::<i8, 7>(cases);
    scalar::<i16, 8>(cases);
    scalar::<i16, 15>(cases);
    scalar::<i32, 0>(cases);
    scalar::<i32, 16>(cases);
    scalar::<i32, 21>(cases);
    scalar::<i32, 24>(cases);
    scalar::<i32, 31>(cases);
    scalar::<i64, 16>(cases);
    scalar::<i64, 32>(cases);
    scalar::<i64, 55>(cases);
    scalar::<i64, 63>(cases);

    attribute::add(cases);

    slices::add::<i8, 4>(cases);
    slices::add::<i16, 0>(cases);
    slices::add::<i16, 15>(cases);
    slices::add::<i32, 16>(cases);
    slices::add::<i32, 24>(cases);
    slices::add::<i64, 32>(cases);

    methods::add_traits(cases);
    conversions::add_constants::<i8, 4, Finite>(cases);
    conversions::add_constants::<i16, 8, Finite>(cases);
    conversions::add_constants::<i32, 16, Finite>(cases);
    conversions::add_constants::<i64, 55, Finite>(cases);
    conversions::add_float_roots(cases);
    int8::add(cases);

    // A match that two peers played with rollback. Its hash is the one in `docs/lockstep.svg`.
    cases.select::<i32, 16>();
    cases.add("lockstep::replay", Inputs::Count(1), |_, hasher| {
        lockstep_simulation::play(lockstep_simulation::RECORDED_MATCH).hash_into(hasher);
    });

    stand_ins::add(cases);
    rounded_once::add(cases);
    tuned::add(cases);
    int8::add_models(cases);
}

fn scalar<I: Word, const F: u32>(cases: &mut Cases) {
    cases.select::<I, F>();
    Fixed::<I, F>::add_operations(cases);
    methods::add::<I, F>(cases);
    conversions::add::<I, F>(cases);
    text::add::<I, F, Finite>(cases);
}

/// The cases from the runtime's list of operations, whose argument types are written with `Self`.
trait Operations {
    fn add_operations(cases: &mut Cases);
}

/// The integer in a format.
trait Word: Raw + Argument + Operand {}

impl<I: Raw + Argument + Operand> Word for I {}

/// Hands cases to a visitor, so that a board needs no list of them.
struct Cases<'a> {
    format: Format,
    visit: &'a mut dyn FnMut(Case),
}

impl Cases<'_> {
    /// Sets the format of the cases that follow.
    fn select<I: Raw, const F: u32>(&mut self) {
        self.format = format_of::<I, F>();
    }

    #[inline(never)]
    fn add(&mut self, name: &'static str, inputs: Inputs, call: fn(Arguments, &mut StateHasher)) {
        (self.visit)(Case { format: self.format, name, inputs, call });
    }
}
