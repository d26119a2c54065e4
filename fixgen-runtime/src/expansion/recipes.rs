//! A constant expression with one name, such as `PI * 3.0 / 8.0`, as a single call.
//!
//! The name is nearly always the standard constant, and then only the folded value is used. So the
//! steps for a constant of the user's own are not code, which would have to be compiled, but a recipe:
//! a byte string in postfix order.
//!
//! | Byte | Step |
//! | --- | --- |
//! | `n` | the name |
//! | `#` | a literal: the two parts of a [`Constant`], as 16 little-endian bytes each |
//! | `+ - * / %`, `~` | an operator, or negation |
//! | `x`, `:` | `*` and `/` under `rounding = truncate` |
//! | `,` | the end of one entry of a table |

use super::constants::Constant;
use super::named::{Named, Term, term};
use super::site::{FALLIBLE, Site};
use super::tags::Special;
use crate::Fixed;
use crate::number::{Observed, ops};
use crate::word::{Kind, Word};

/// The most operands that wait for their operator: two for each level of nesting that the macro takes.
const MAX_WAITING: usize = 2 * 130;

/// A real float, or a number of the format `Q`.
#[diagnostic::on_unimplemented(
    message = "`#[fixed]` takes this `{Self}` for a constant of `f32::consts`; import it under another name"
)]
pub trait Ingredient<Q>: Term<Q, Value = Q> + Copy {}

#[diagnostic::do_not_recommend]
impl<Q> Ingredient<Q> for f32 {}
#[diagnostic::do_not_recommend]
impl<Q> Ingredient<Q> for f64 {}
#[diagnostic::do_not_recommend]
impl<I: Word, const F: u32, K: Kind> Ingredient<Self> for Fixed<I, F, K> {}

impl<I: Word, const F: u32, K: Kind, const POLICY: u8> Site<'_, Fixed<I, F, K>, POLICY> {
    /// The number with the raw value `folded` if the `name` is a real float, and otherwise what the `recipe` makes of it.
    #[inline]
    #[track_caller]
    pub const fn fold<T: Ingredient<Fixed<I, F, K>>>(
        self,
        name: T,
        folded: i128,
        mut recipe: &[u8],
    ) -> Fixed<I, F, K> {
        let folded = Fixed::wrap_long(folded);
        if const { <T as Named<Special>>::IS_REAL } {
            folded
        } else {
            self.follow(term(name, folded), &mut recipe)
        }
    }

    /// [`Self::fold`] for each entry of a table, under a policy that does not return.
    #[track_caller]
    pub const fn fold_table<T: Ingredient<Fixed<I, F, K>>, const N: usize>(
        self,
        name: T,
        folded: &[i128; N],
        mut recipes: &[u8],
    ) -> [Fixed<I, F, K>; N] {
        let (mut table, mut index) = ([Fixed::ZERO; N], 0);
        while index < N {
            table[index] = if const { <T as Named<Special>>::IS_REAL } {
                Fixed::wrap_long(folded[index])
            } else {
                Self::new(None).follow(term(name, Fixed::ZERO), &mut recipes)
            };
            index += 1;
        }
        table
    }

    /// Follows the first of the `recipes`, and leaves the others.
    #[track_caller]
    const fn follow(self, name: Fixed<I, F, K>, recipes: &mut &[u8]) -> Fixed<I, F, K> {
        let (mut waiting, mut count) = ([name; MAX_WAITING], 0);
        while let [step, rest @ ..] = *recipes {
            *recipes = rest;
            let value = match *step {
                b',' => break,
                b'n' => name,
                b'#' => {
                    let (Some(whole), Some(fraction)) =
                        (rest.first_chunk(), rest.split_at(16).1.first_chunk())
                    else {
                        unreachable!()
                    };
                    *recipes = rest.split_at(32).1;
                    let (whole, fraction_q96) =
                        (i128::from_le_bytes(*whole), i128::from_le_bytes(*fraction));
                    let advice = "rescale it, or use a format that holds it";
                    self.round(Constant { whole, fraction_q96, text: "a literal", advice }, true)
                }
                operator => {
                    let right = waiting[count - 1];
                    count -= if operator == b'~' { 1 } else { 2 };
                    let outcome = apply(operator, waiting[count], right);
                    if POLICY == FALLIBLE && outcome.error.is_some() {
                        return self.resolve(outcome);
                    }
                    Self::new(None).resolve(outcome)
                }
            };
            waiting[count] = value;
            count += 1;
        }
        waiting[0]
    }
}

at_caller! {
    const fn apply<I: Word, const F: u32, K: Kind>(operator: u8, a: Fixed<I, F, K>, b: Fixed<I, F, K>) -> Observed<Fixed<I, F, K>> {
        match operator {
            b'+' => observe!(add(a, b)),
            b'-' => observe!(sub(a, b)),
            b'*' => observe!(mul(a, b)),
            b'/' => observe!(div(a, b)),
            b'%' => observe!(rem(a, b)),
            b'x' => observe!(mul(a, b) = ops::mul_truncating(a, b)),
            b':' => observe!(div(a, b) = ops::div_truncating(a, b)),
            _ => observe!(neg(a)),
        }
    }
}
