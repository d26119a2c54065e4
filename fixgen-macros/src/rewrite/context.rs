//! All that the rewriting of one piece of code depends on.
//!
//! It can be written as tokens and read back, to reach the output of a `macro_rules!`.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};
use syn::parse::{Parse, ParseStream};
use syn::{LitStr, Result, bracketed};

use crate::options::{Options, Policy};
use crate::scope::Scope;
use crate::survey::Survey;

#[derive(Clone)]
pub struct Context {
    pub options: Options,
    pub scope: Scope,
    pub survey: Survey,
    pub body: Body,
    /// Where the macro that is being expanded stands.
    pub position: Position,
}

/// The function or constant that the code is in.
#[derive(Clone, Copy)]
pub struct Body {
    /// Whether only `const fn`s can be called.
    pub constant: bool,
    pub exit: Exit,
    /// Where the return type is written.
    pub returns: Option<Span>,
}

/// How the fallible policy leaves a body.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Panic,
    Option,
    Result,
}

#[derive(Clone, Copy)]
pub enum Position {
    Code,
    Type,
    Pattern,
}

impl Body {
    pub const CONSTANT: Self = Self { constant: true, exit: Exit::Panic, returns: None };
    pub const CLOSURE: Self = Self { constant: false, exit: Exit::Panic, returns: None };
}

impl Context {
    /// The context outside the outermost attribute.
    pub fn outside() -> Self {
        Self {
            options: Options::unset(Span::call_site()),
            scope: Scope::default(),
            survey: Survey::default(),
            body: Body::CLOSURE,
            position: Position::Code,
        }
    }

    /// Whether the operators of `Fixed` itself will do.
    pub fn is_plain(&self) -> bool {
        self.policy() == Policy::Checked && !self.body.constant
    }

    pub fn policy(&self) -> Policy {
        match self.options.policy {
            Policy::Fallible if self.body.exit == Exit::Panic => Policy::Checked,
            policy => policy,
        }
    }
}

impl ToTokens for Context {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let Self { options, scope, survey, body, position } = self;
        let state = format!("{}{}{}", u8::from(body.constant), body.exit as u8, *position as u8);
        let scope: String = scope.0.iter().map(|(name, path)| format!("{name}={path} ")).collect();
        let survey: String =
            survey.essentials().map(|(name, facts)| format!("{name}={facts} ")).collect();
        tokens.extend(quote!([#state #scope #survey #options]));
    }
}

impl Parse for Context {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let content;
        bracketed!(content in input);
        let text = || content.parse().map(|text: LitStr| text.value());
        let (state, scope, survey) = (text()?, text()?, text()?);
        let digit = |index: usize| {
            state.chars().nth(index).and_then(|c| c.to_digit(3)).unwrap_or(0) as usize
        };
        let mut options = Options::unset(Span::call_site());
        options.apply(content.parse()?, &mut Vec::new());
        Ok(Self {
            options,
            scope: Scope(entries(&scope).map(|(name, path)| (name.into(), path.into())).collect()),
            survey: Survey(
                entries(&survey)
                    .map(|(name, facts)| (name.into(), facts.parse().unwrap_or(0)))
                    .collect(),
            ),
            body: Body {
                constant: digit(0) == 1,
                exit: [Exit::Panic, Exit::Option, Exit::Result][digit(1)],
                returns: None,
            },
            position: [Position::Code, Position::Type, Position::Pattern][digit(2)],
        })
    }
}

fn entries(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.split_whitespace().filter_map(|entry| entry.split_once('='))
}
