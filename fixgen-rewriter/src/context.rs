//! All that the rewriting of one piece of code depends on.
//!
//! It can be written as tokens and read back, to reach the output of a `macro_rules!`.

use std::fmt::Debug;
use std::rc::Rc;

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};
use syn::parse::{Parse, ParseStream};
use syn::{LitStr, Result, bracketed};

use crate::names::Namespace;
use crate::options::{Number, Options, Policy};
use crate::scope::{Origin, Scope};
use crate::survey::{Fact, Survey};

#[derive(Clone)]
pub struct Context {
    pub options: Options,
    pub scope: Scope,
    pub survey: Rc<Survey>,
    pub body: Body,
    /// Where the macro that is being expanded stands.
    pub position: Position,
    /// How many forks are around the code. Each writes it more than once.
    pub forks_around: u32,
    /// Whether an attribute inside the item may name another format.
    pub may_mix_formats: bool,
    /// Whether `fixgen port` has converted the whole crate, and so the files that the code names.
    pub is_ported: bool,
}

/// The function or constant that the code is in.
#[derive(Clone, Copy)]
pub struct Body {
    /// Whether only `const fn`s can be called.
    pub constant: bool,
    /// Whether it is evaluated at compile time only, which a `const fn` is not.
    pub is_compile_time: bool,
    pub exit: Exit,
    /// The exit from a closure that another attribute has wrapped around the body.
    pub wrapped_exit: Exit,
    /// Where the return type is written.
    pub returns: Option<Span>,
}

/// How the fallible policy leaves a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Panic,
    Option,
    Result,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Position {
    Code,
    Type,
    Pattern,
}

impl Body {
    pub const CONSTANT: Self = Self { constant: true, is_compile_time: true, ..Self::CLOSURE };
    pub const CLOSURE: Self = Self {
        constant: false,
        is_compile_time: false,
        exit: Exit::Panic,
        wrapped_exit: Exit::Panic,
        returns: None,
    };
}

impl Context {
    /// The context outside the outermost attribute.
    pub fn outside() -> Self {
        Self {
            options: Options::unset(Span::call_site()),
            scope: Scope::default(),
            survey: Rc::default(),
            body: Body::CLOSURE,
            position: Position::Code,
            forks_around: 0,
            may_mix_formats: true,
            is_ported: false,
        }
    }

    /// Whether the operators of `Fixed` itself will do.
    pub fn is_plain(&self) -> bool {
        self.policy() == Policy::Checked && !self.body.constant
    }

    pub fn policy(&self) -> Policy {
        match self.options.policy {
            _ if matches!(self.options.number, Number::Invalid(_)) => Policy::Saturating,
            // The plain operators never fail there.
            _ if self.options.number.is_extended() => Policy::Checked,
            Policy::Fallible if self.body.exit == Exit::Panic => Policy::Checked,
            policy => policy,
        }
    }

    /// Reads one of the entries that [`ToTokens`] writes.
    fn read(&mut self, entry: &str) -> Option<()> {
        match entry.split_whitespace().collect::<Vec<_>>()[..] {
            ["place", constant, is_compile_time, exit, position, forks_around] => {
                self.body.constant = constant.parse().ok()?;
                self.body.is_compile_time = is_compile_time.parse().ok()?;
                self.body.exit = named(exit, &[Exit::Panic, Exit::Option, Exit::Result])?;
                self.position =
                    named(position, &[Position::Code, Position::Type, Position::Pattern])?;
                self.forks_around = forks_around.parse().ok()?;
            }
            ["ported"] => self.is_ported = true,
            ["fact", fact, name] => {
                Rc::make_mut(&mut self.survey).note(named(fact, Fact::ALL)?, name)
            }
            [origin, namespace, name, ref path @ ..] => {
                let namespace = named(
                    namespace,
                    &[
                        Namespace::Value,
                        Namespace::Type,
                        Namespace::Macro,
                        Namespace::Constant,
                        Namespace::Trait,
                    ],
                )?;
                let path = path.iter().map(|name| name.to_string());
                let origin = match origin {
                    "own" => Origin::Own,
                    "foreign" => Origin::Foreign,
                    "integer" => Origin::IntegerConstant,
                    "literals" => Origin::MacroOfLiterals,
                    "written" => Origin::Written(path.collect()),
                    "ported" => Origin::PortedMacro,
                    "module" => Origin::Module(path.collect()),
                    "library" => Origin::Library(path.collect()),
                    _ => return None,
                };
                self.scope.insert(namespace, name.into(), origin);
            }
            _ => return None,
        }
        Some(())
    }
}

/// Writes `["entry; entry" options]`. As one string, the entries cost a macro's matcher one token.
impl ToTokens for Context {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let Self { options, scope, survey, body, position, forks_around, .. } = self;
        let place = format!(
            "place {} {} {:?} {position:?} {forks_around}",
            body.constant, body.is_compile_time, body.exit
        );
        let names = scope.entries().map(|(namespace, name, origin)| match origin {
            Origin::Own => format!("own {namespace:?} {name}"),
            Origin::Foreign => format!("foreign {namespace:?} {name}"),
            Origin::IntegerConstant => format!("integer {namespace:?} {name}"),
            Origin::MacroOfLiterals => format!("literals {namespace:?} {name}"),
            Origin::Written(value) => format!("written {namespace:?} {name} {value}"),
            Origin::PortedMacro => format!("ported {namespace:?} {name}"),
            Origin::Module(members) => format!("module {namespace:?} {name} {}", members.join(" ")),
            Origin::Library(path) => format!("library {namespace:?} {name} {}", path.join(" ")),
        });
        let facts = survey.essentials().map(|(fact, name)| format!("fact {fact:?} {name}"));
        let ported = self.is_ported.then(|| "ported".into());
        let entries = [place]
            .into_iter()
            .chain(ported)
            .chain(names)
            .chain(facts)
            .collect::<Vec<_>>()
            .join("; ");
        tokens.extend(quote!([#entries #options]));
    }
}

impl Parse for Context {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let content;
        bracketed!(content in input);
        let (entries, mut context): (LitStr, _) = (content.parse()?, Self::outside());
        for entry in entries.value().split(';') {
            context
                .read(entry)
                .ok_or_else(|| input.error("only `#[fixed]` may call this macro"))?;
        }
        context.options.apply(content.parse()?, &mut Vec::new());
        Ok(context)
    }
}

/// The one of `values` that prints as `word`.
fn named<T: Copy + Debug>(word: &str, values: &[T]) -> Option<T> {
    values.iter().copied().find(|value| format!("{value:?}") == word)
}
