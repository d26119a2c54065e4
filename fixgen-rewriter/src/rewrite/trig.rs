//! The table that an approximate function reads.

use proc_macro2::{Span, TokenStream};
use quote::quote_spanned;

use super::state::Rewriter;
use crate::options::Trig;
use crate::syntax::hidden;

impl Rewriter {
    /// The table for the method `name`, if it is approximated. No other table is named, since a
    /// user's module may hold only some.
    pub(super) fn table(&self, name: &str, span: Span) -> Option<TokenStream> {
        let is_sine = matches!(name, "sin" | "cos" | "sin_cos" | "sin_turns" | "cos_turns");
        let options = &self.context.options;
        if options.trig == Trig::Exact || !(is_sine || matches!(name, "atan" | "atan2")) {
            return None;
        }
        let Some(tables) = &options.tables else {
            let runtime = self.runtime(span);
            return Some(match options.trig {
                Trig::Cordic => quote_spanned!(span=> #runtime::ops::cordic::BUILT_IN),
                _ if is_sine => quote_spanned!(span=> #runtime::ops::lut::SIN),
                _ => quote_spanned!(span=> #runtime::ops::lut::ATAN),
            });
        };
        // Wrong tables are wrong at every call. With the span of their path, that is one error.
        let span = tables.clone().into_iter().last().map_or(span, |name| name.span());
        let (runtime, number) = (self.runtime(span), self.number_type(span));
        let frac = quote_spanned!(hidden(span)=> { #tables::FRAC_BITS });
        let format = quote_spanned!(span=> ::<#number, #frac, _, _>);
        Some(match options.trig {
            Trig::Cordic => {
                quote_spanned!(span=> #runtime::cordic_table #format(&#tables::CORDIC_ANGLES, #tables::CORDIC_GAIN))
            }
            _ if is_sine => {
                let either = quote_spanned!(span=> #runtime::Sines::pick((&SIN, &SIN_QUARTER)));
                let sines = quote_spanned! {hidden(span)=> {
                    #[allow(unused_imports)]
                    use #runtime::missing_tables::*;
                    { use #tables::*; #either }
                }};
                quote_spanned!(span=> #runtime::lut_table #format(#sines))
            }
            _ => quote_spanned!(span=> #runtime::lut_table #format(&#tables::ATAN)),
        })
    }
}
