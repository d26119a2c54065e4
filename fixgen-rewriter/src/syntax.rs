//! Small tools for tokens and syntax trees.

use fixgen_definitions::Format;
use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::parse::Parser;
use syn::{Attribute, BinOp, Error, Expr, FnArg, ImplItem, Item, Lit, Path, TraitItem, Type};

use crate::vocabulary::is_float;

/// A span at the same place that belongs to the macro. Lints pass over it, and its local variables
/// cannot clash with the user's.
///
/// A panic would name the attribute's line, though. So the first and the last token of every
/// expansion, and the name of each call that can panic, keep the user's own span.
pub fn hidden(span: Span) -> Span {
    Span::mixed_site().located_at(span)
}

/// The same tokens, meaning the same, at another place.
pub fn respan(tokens: &TokenStream, span: Span) -> TokenStream {
    let moved = tokens.clone().into_iter().map(|mut token| {
        token.set_span(token.span().located_at(span));
        token
    });
    moved.collect()
}

/// The `compile_error!` for `error`, by its bare name: edition 2015 has no `::core`.
pub fn compile_error(error: &Error) -> TokenStream {
    let is_of_path = |token: &TokenTree| match token {
        TokenTree::Punct(punct) => punct.as_char() == ':',
        TokenTree::Ident(name) => name == "core",
        _ => false,
    };
    error.to_compile_error().into_iter().filter(|token| !is_of_path(token)).collect()
}

/// Whether `tokens` have `f32`, `f64` or a float literal.
pub fn mentions_floats(tokens: TokenStream) -> bool {
    let mut dots = 0;
    tokens.into_iter().any(|token| {
        // After one dot, `0.1` is two tuple fields.
        let is_field = dots == 1;
        dots =
            if matches!(&token, TokenTree::Punct(p) if p.as_char() == '.') { dots + 1 } else { 0 };
        match token {
            TokenTree::Group(group) => mentions_floats(group.stream()),
            TokenTree::Ident(name) => is_float(&name.to_string()),
            TokenTree::Literal(literal) => !is_field && is_float_literal(&Lit::new(literal)),
            TokenTree::Punct(_) => false,
        }
    })
}

/// The names and literals among `tokens`, in their order.
pub fn words(tokens: TokenStream) -> Vec<String> {
    let within = |token| match token {
        TokenTree::Group(group) => words(group.stream()),
        TokenTree::Punct(_) => Vec::new(),
        word => vec![word.to_string()],
    };
    tokens.into_iter().flat_map(within).collect()
}

/// `1.5` or `2f32`.
pub fn is_float_literal(literal: &Lit) -> bool {
    matches!(literal, Lit::Float(_)) || matches!(literal, Lit::Int(int) if is_float(int.suffix()))
}

/// Whether a format is named outright in `syntax`. Its author then knows what the memory holds.
pub fn names_format(syntax: &impl ToTokens) -> bool {
    let text = syntax.to_token_stream().to_string();
    text.split(|c: char| !c.is_alphanumeric() && c != '_')
        .any(|word| word == "Fixed" || Format::from_name(word).is_some())
}

/// Looks through parentheses, and through the invisible ones around a macro's argument.
pub fn peel(mut expr: &Expr) -> &Expr {
    loop {
        expr = match expr {
            Expr::Paren(inner) if inner.attrs.is_empty() => &inner.expr,
            Expr::Group(inner) => &inner.expr,
            _ => return expr,
        };
    }
}

/// [`peel`], for changing the expression.
pub fn peel_mut(expr: &mut Expr) -> &mut Expr {
    let is_wrapped = !std::ptr::eq(peel(expr), expr);
    match (is_wrapped, expr) {
        (true, Expr::Paren(inner)) => peel_mut(&mut inner.expr),
        (true, Expr::Group(inner)) => peel_mut(&mut inner.expr),
        (_, expr) => expr,
    }
}

/// The path that is the whole of a type.
pub fn type_path(ty: &Type) -> Option<&Path> {
    match ty {
        Type::Group(inner) => type_path(&inner.elem),
        Type::Paren(inner) => type_path(&inner.elem),
        Type::Path(ty) if ty.qself.is_none() => Some(&ty.path),
        _ => None,
    }
}

/// The last name of a path.
pub fn last_name(path: &Path) -> String {
    path.segments.last().map(|segment| segment.ident.to_string()).unwrap_or_default()
}

/// Where a path ends.
pub fn last_span(path: &Path) -> Span {
    path.segments.last().map_or_else(Span::call_site, |segment| segment.ident.span())
}

/// Whether the path names an item of a module, such as `consts::PI`, and not of a type.
pub fn is_module_path(path: &Path) -> bool {
    path.segments.iter().all(|part| part.arguments.is_none())
        && owner(path).is_none_or(|(name, _)| !name.starts_with(char::is_uppercase))
}

/// The name before the last one, and a way to get the path up to there.
pub fn owner(path: &Path) -> Option<(String, impl Fn() -> TokenStream)> {
    let length = path.segments.len().checked_sub(1).filter(|&length| length > 0)?;
    let tokens = move || {
        let (root, parts) = (path.leading_colon, path.segments.iter().take(length));
        quote!(#root #(#parts)::*)
    };
    Some((path.segments[length - 1].ident.to_string(), tokens))
}

/// `tokens` in brackets that have the given `span`.
pub fn regrouped(delimiter: Delimiter, tokens: TokenStream, span: Span) -> TokenTree {
    let mut group = Group::new(delimiter, tokens);
    group.set_span(span);
    group.into()
}

/// The `#[cfg]`s among `attrs`, which an error must share with the code that it replaces.
pub fn conditions(attrs: &[Attribute]) -> impl Iterator<Item = &Attribute> {
    attrs.iter().filter(|attr| attr.path().is_ident("cfg"))
}

/// Syntax that can carry attributes.
pub trait Attributed {
    fn attrs(&mut self) -> Option<&mut Vec<Attribute>>;

    fn has_attributes(&mut self) -> bool {
        self.attrs().is_some_and(|attrs| !attrs.is_empty())
    }
}

/// `syn` hangs the attributes of a statement on its leftmost operand.
fn leftmost(expr: &mut Expr) -> &mut Expr {
    match expr {
        Expr::Assign(assign) => leftmost(&mut assign.left),
        Expr::Binary(binary) => leftmost(&mut binary.left),
        Expr::Cast(cast) => leftmost(&mut cast.expr),
        _ => expr,
    }
}

impl Attributed for FnArg {
    fn attrs(&mut self) -> Option<&mut Vec<Attribute>> {
        Some(match self {
            Self::Receiver(receiver) => &mut receiver.attrs,
            Self::Typed(typed) => &mut typed.attrs,
        })
    }
}

impl Attributed for syn::Stmt {
    fn attrs(&mut self) -> Option<&mut Vec<Attribute>> {
        match self {
            Self::Expr(expr, _) => leftmost(expr).attrs(),
            Self::Item(item) => item.attrs(),
            Self::Local(local) => local.attrs(),
            Self::Macro(call) => call.attrs(),
        }
    }
}

/// Allows `lints` on `node`, unless its own attributes say otherwise.
pub fn allow(node: &mut impl Attributed, lints: &TokenStream) {
    if let (Some(attrs), Ok(allow)) =
        (node.attrs(), Attribute::parse_outer.parse2(quote!(#[allow(#lints)])))
    {
        attrs.splice(..0, allow);
    }
}

macro_rules! attributed {
    ($($node:ident: $($variant:ident)*;)*) => {$(
        impl Attributed for $node {
            fn attrs(&mut self) -> Option<&mut Vec<Attribute>> {
                match self {
                    $(Self::$variant(node) => Some(&mut node.attrs),)*
                    _ => None,
                }
            }
        }
    )*};
}

attributed! {
    Expr: Array Assign Async Await Binary Block Break Call Cast Closure Const Field ForLoop If Index
        Lit Loop Macro Match MethodCall Paren Path Range Reference Repeat Return Struct Try Tuple
        Unary Unsafe While;
    Item: Const Enum ExternCrate Fn ForeignMod Impl Macro Mod Static Struct Trait Type Union Use;
    ImplItem: Const Fn Type Macro;
    TraitItem: Const Fn Type Macro;
}

macro_rules! with_own_attrs {
    ($($node:ident)*) => {$(
        impl Attributed for syn::$node {
            fn attrs(&mut self) -> Option<&mut Vec<Attribute>> {
                Some(&mut self.attrs)
            }
        }
    )*};
}
with_own_attrs!(Arm Field FieldValue Local PatType StmtMacro Variant);

pub fn is_comparison(op: BinOp) -> bool {
    relation(op).is_some()
}

/// The place of a comparison in `< <= > >= == !=`, by which the runtime knows it.
pub fn relation(op: BinOp) -> Option<usize> {
    match op {
        BinOp::Lt(_) => Some(0),
        BinOp::Le(_) => Some(1),
        BinOp::Gt(_) => Some(2),
        BinOp::Ge(_) => Some(3),
        BinOp::Eq(_) => Some(4),
        BinOp::Ne(_) => Some(5),
        _ => None,
    }
}

/// One of `+ - * / %`, or its assigning form.
#[derive(Clone, Copy)]
pub struct Arithmetic {
    pub symbol: char,
    pub assigns: bool,
    /// The name of its trait, without `Assign`.
    pub name: &'static str,
}

impl Arithmetic {
    pub fn of(op: BinOp) -> Option<Self> {
        let (symbol, name, assigns) = match op {
            BinOp::Add(_) | BinOp::AddAssign(_) => ('+', "Add", matches!(op, BinOp::AddAssign(_))),
            BinOp::Sub(_) | BinOp::SubAssign(_) => ('-', "Sub", matches!(op, BinOp::SubAssign(_))),
            BinOp::Mul(_) | BinOp::MulAssign(_) => ('*', "Mul", matches!(op, BinOp::MulAssign(_))),
            BinOp::Div(_) | BinOp::DivAssign(_) => ('/', "Div", matches!(op, BinOp::DivAssign(_))),
            BinOp::Rem(_) | BinOp::RemAssign(_) => ('%', "Rem", matches!(op, BinOp::RemAssign(_))),
            _ => return None,
        };
        Some(Self { symbol, assigns, name })
    }

    /// The path of the operator's method, such as `::core::ops::AddAssign::add_assign`.
    pub fn function(self, span: Span) -> TokenStream {
        let (of_trait, of_method) = if self.assigns { ("Assign", "_assign") } else { ("", "") };
        let name = Ident::new(&format!("{}{of_trait}", self.name), span);
        let method = Ident::new(&(self.name.to_lowercase() + of_method), span);
        quote_spanned!(span=> ::core::ops::#name::#method)
    }
}
