//! Lists the items of a source file, each with its path and its place in the text.

use std::ops::Range;

use proc_macro2::{Span, TokenStream, TokenTree};
use quote::ToTokens;
use syn::parse::{ParseStream, Parser};
use syn::spanned::Spanned;
use syn::{Attribute, Block, FnArg, ImplItem, Item, Pat, Signature, TraitItem, UseTree};

use super::path::{Name, Segment};

pub struct Entry {
    pub path: Vec<Segment>,
    /// The bytes that go when it is removed, with its attributes and doc comments.
    pub whole: Range<usize>,
    pub content: Content,
}

/// The part of an item that a recipe can replace or add to.
pub enum Content {
    /// A function's block, and the names of its parameters. A pattern has none.
    Body(Range<usize>, Vec<Option<String>>),
    /// The right side of a constant, a static or a type alias.
    Value(Range<usize>),
    /// A module, and its closing brace unless it has a file of its own.
    Module(Option<usize>),
    /// An import or an inherent `impl`, which has the path of an item that is defined elsewhere.
    Mention,
    Other,
}

/// The items in `text`, which is the file of `module`.
pub fn outline(module: &[Segment], text: &str) -> syn::Result<Vec<Entry>> {
    let (offset, code) = without_preamble(text);
    let mut outline = Outline { offset, entries: Vec::new() };
    outline.items(module, &syn::parse_str::<syn::File>(code)?.items);
    Ok(outline.entries)
}

/// Where `text` tests for `feature`, as in `cfg(feature = "name")`, inside macros too.
pub fn feature_tests(text: &str, feature: &str) -> syn::Result<Vec<Range<usize>>> {
    fn search(tokens: TokenStream, literal: &str, found: &mut Vec<Range<usize>>) {
        let tokens: Vec<_> = tokens.into_iter().collect();
        for at in 0..tokens.len() {
            match &tokens[at..] {
                [TokenTree::Group(group), ..] => search(group.stream(), literal, found),
                [
                    TokenTree::Ident(key),
                    TokenTree::Punct(sign),
                    TokenTree::Literal(value),
                    rest @ ..,
                ] if key == "feature"
                    && sign.as_char() == '='
                    && value.to_string() == literal
                    && rest.first().is_none_or(|next| next.to_string() == ",") =>
                {
                    found.push(key.span().byte_range().start..value.span().byte_range().end);
                }
                _ => {}
            }
        }
    }
    let (literal, mut found) = (format!("{feature:?}"), Vec::new());
    let (offset, code) = without_preamble(text);
    if code.contains(&literal) {
        search(code.parse()?, &literal, &mut found);
    }
    Ok(found.into_iter().map(|range| range.start + offset..range.end + offset).collect())
}

/// Where `#[inline]` is among the attributes at the start of `text`.
pub fn inline_attribute(text: &str) -> Option<Range<usize>> {
    let leading = |input: ParseStream<'_>| {
        let attributes = Attribute::parse_outer(input)?;
        input.parse::<TokenStream>().map(|_| attributes)
    };
    let inline = leading.parse_str(text).ok()?.into_iter().find(|it| it.path().is_ident("inline"));
    Some(inline?.span().byte_range())
}

/// The text after a byte order mark and a `#!` line, and where it starts.
fn without_preamble(text: &str) -> (usize, &str) {
    let mut code = text.trim_start_matches('\u{feff}');
    if code.strip_prefix("#!").is_some_and(|rest| !rest.trim_start().starts_with('[')) {
        code = &code[code.find('\n').unwrap_or(code.len())..];
    }
    (text.len() - code.len(), code)
}

struct Outline {
    offset: usize,
    entries: Vec<Entry>,
}

impl Outline {
    fn bytes(&self, span: Span) -> Range<usize> {
        let range = span.byte_range();
        range.start + self.offset..range.end + self.offset
    }

    fn push(&mut self, parent: &[Segment], last: Segment, span: Span, content: Content) {
        let path = [parent, &[last]].concat();
        self.entries.push(Entry { path, whole: self.bytes(span), content });
    }

    fn body(&self, signature: &Signature, block: &Block) -> Content {
        let names = signature.inputs.iter().map(|parameter| match parameter {
            FnArg::Receiver(_) => Some("self".into()),
            FnArg::Typed(typed) => match &*typed.pat {
                Pat::Ident(name) => Some(name.ident.to_string()),
                _ => None,
            },
        });
        Content::Body(self.bytes(block.brace_token.span.join()), names.collect())
    }

    fn value(&self, value: &impl Spanned) -> Content {
        Content::Value(self.bytes(value.span()))
    }

    fn items(&mut self, module: &[Segment], items: &[Item]) {
        for item in items {
            let (name, content) = match item {
                Item::Fn(it) => (&it.sig.ident, self.body(&it.sig, &it.block)),
                Item::Const(it) => (&it.ident, self.value(&it.expr)),
                Item::Static(it) => (&it.ident, self.value(&it.expr)),
                Item::Type(it) => (&it.ident, self.value(&it.ty)),
                Item::Struct(it) => (&it.ident, Content::Other),
                Item::Enum(it) => (&it.ident, Content::Other),
                Item::Union(it) => (&it.ident, Content::Other),
                Item::ExternCrate(it) => {
                    (it.rename.as_ref().map_or(&it.ident, |(_, name)| name), Content::Other)
                }
                Item::Mod(it) => {
                    let end = it.content.as_ref().map(|(braces, items)| {
                        self.items(&[module, &[named(&it.ident)]].concat(), items);
                        self.bytes(braces.span.close()).start
                    });
                    (&it.ident, Content::Module(end))
                }
                Item::Trait(it) => {
                    self.trait_items(&[module, &[named(&it.ident)]].concat(), &it.items);
                    (&it.ident, Content::Other)
                }
                Item::Macro(it) => match &it.ident {
                    Some(name) => (name, Content::Other),
                    None => {
                        let call = format!("{}!", it.mac.path.to_token_stream());
                        self.push(module, Segment::plain(&call), item.span(), Content::Other);
                        continue;
                    }
                },
                Item::Impl(it) => {
                    let name = |tokens: TokenStream| Name::new(&tokens.to_string());
                    let of_trait = it.trait_.as_ref().map(|(path, _)| name(path.to_token_stream()));
                    let content =
                        if of_trait.is_some() { Content::Other } else { Content::Mention };
                    let segment = Segment {
                        name: name(it.self_ty.to_token_stream()),
                        of_trait,
                        is_member: false,
                    };
                    self.push(module, segment.clone(), item.span(), content);
                    self.impl_items(&[module, &[segment]].concat(), &it.items);
                    continue;
                }
                Item::Use(it) => {
                    self.imports(module, &it.tree, item.span());
                    continue;
                }
                _ => continue,
            };
            self.push(module, named(name), item.span(), content);
        }
    }

    fn impl_items(&mut self, parent: &[Segment], items: &[ImplItem]) {
        for item in items {
            let (name, content) = match item {
                ImplItem::Fn(it) => (&it.sig.ident, self.body(&it.sig, &it.block)),
                ImplItem::Const(it) => (&it.ident, self.value(&it.expr)),
                ImplItem::Type(it) => (&it.ident, self.value(&it.ty)),
                _ => continue,
            };
            self.push(parent, member(name), item.span(), content);
        }
    }

    fn trait_items(&mut self, parent: &[Segment], items: &[TraitItem]) {
        for item in items {
            if let TraitItem::Fn(it) = item {
                let content = it.default.as_ref().map(|block| self.body(&it.sig, block));
                let content = content.unwrap_or(Content::Other);
                self.push(parent, member(&it.sig.ident), item.span(), content);
            }
        }
    }

    /// Lists each name that `tree` imports. `whole` is what goes with it if it is the only one.
    fn imports(&mut self, module: &[Segment], tree: &UseTree, whole: Span) {
        match tree {
            UseTree::Path(path) => self.imports(module, &path.tree, whole),
            UseTree::Name(it) => self.push(module, named(&it.ident), whole, Content::Mention),
            UseTree::Rename(it) => self.push(module, named(&it.rename), whole, Content::Mention),
            UseTree::Group(group) => {
                for with_comma in group.items.pairs() {
                    self.imports(module, with_comma.value(), with_comma.span());
                }
            }
            UseTree::Glob(_) => {}
        }
    }
}

fn member(name: &syn::Ident) -> Segment {
    Segment { is_member: true, ..named(name) }
}

fn named(name: &syn::Ident) -> Segment {
    Segment::plain(&name.to_string())
}
