//! The arguments of the attribute.

use fixgen_definitions::Format;
use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::parse::{ParseStream, Parser};
use syn::{Error, LitBool, LitStr, Path, Result, Token};

use crate::advice::nearest_existing;
use crate::syntax::respan;

/// The number type that floats become.
#[derive(Clone)]
pub enum Number {
    BuiltIn(Format),
    /// A path to an alias, behind which the bits cannot be seen.
    Alias(TokenStream),
    /// None was given, or a wrong one. That is reported once, and `Q16_16` stands in for it, with
    /// constants of zero and no overflow, so that no error follows in the item.
    Invalid(Error),
}

impl Number {
    /// Whether it is an `Xm_n` by its name. An alias may be one too.
    pub fn is_extended(&self) -> bool {
        matches!(self, Self::BuiltIn(format) if format.is_extended)
    }

    pub fn may_be_extended(&self) -> bool {
        self.is_extended() || matches!(self, Self::Alias(_))
    }
}

/// An argument that takes one of a few words.
macro_rules! choice {
    ($name:ident, $noun:literal: $($variant:ident $word:literal),*) => {
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub enum $name { $($variant),* }

        impl $name {
            const WORDS: &[&str] = &[$($word),*];

            fn named(word: &Word) -> Result<Self> {
                match word.text.as_str() {
                    $($word => Ok(Self::$variant),)*
                    _ => Err(word.unknown($noun, Self::WORDS)),
                }
            }

            pub fn word(self) -> &'static str {
                Self::WORDS[self as usize]
            }
        }
    };
}

choice!(Policy, "policy": Checked "checked", Saturating "saturating", Wrapping "wrapping", Fallible "fallible");
choice!(Rounding, "rounding": Nearest "nearest", Truncate "truncate");
choice!(Width, "float": Single "f32", Double "f64");
choice!(Trig, "kind of trigonometry": Exact "exact", Lut "lut", Cordic "cordic");

/// The Jaro-Winkler similarity from which a word is taken for a misspelling.
const MIN_LIKENESS: f64 = 0.8;

const KEYS: &[&str] = &["overflow", "rounding", "trig", "tables", "crate", "float", "fused"];

/// The arguments in force: those of the nearest attribute, over those of the ones around it.
#[derive(Clone)]
pub struct Options {
    pub number: Number,
    pub policy: Policy,
    pub rounding: Rounding,
    pub trig: Trig,
    /// What a float was written as, where the code does not show it.
    pub float: Option<Width>,
    pub tables: Option<TokenStream>,
    pub krate: Option<TokenStream>,
    pub fused: bool,
    pub skip: bool,
}

/// What one attribute gave, and where.
#[derive(Default)]
pub struct Given(Vec<(&'static str, Span)>);

impl Given {
    pub fn span_of(&self, setting: &str) -> Option<Span> {
        self.0.iter().find(|(given, _)| *given == setting).map(|&(_, span)| span)
    }

    fn add(&mut self, setting: &'static str, span: Span) -> Result<()> {
        if self.span_of(setting).is_some() {
            return Err(Error::new(span, format!("the {setting} is given twice; keep one")));
        }
        self.0.push((setting, span));
        Ok(())
    }
}

impl Options {
    /// What is in force outside the outermost attribute, which stands at `span`.
    pub fn unset(span: Span) -> Self {
        let missing = Error::new(span, "name a format, as in `#[fixed(Q16_16)]`");
        Self {
            number: Number::Invalid(missing),
            policy: Policy::Checked,
            rounding: Rounding::Nearest,
            trig: Trig::Exact,
            float: None,
            tables: None,
            krate: None,
            fused: false,
            skip: false,
        }
    }

    /// Applies an attribute's `arguments`. A wrong one goes to `errors` and the rest still count.
    pub fn apply(&mut self, arguments: TokenStream, errors: &mut Vec<Error>) -> Given {
        let mut given = Given::default();
        let mut first_error = None;
        self.skip = false;
        let tokens: Vec<TokenTree> = arguments.into_iter().collect();
        let is_comma =
            |token: &TokenTree| matches!(token, TokenTree::Punct(p) if p.as_char() == ',');
        for argument in split_outside_generics(&tokens, is_comma) {
            let parser = |input: ParseStream<'_>| self.argument(input, &mut given);
            if let Err(error) = parser.parse2(argument.iter().cloned().collect()) {
                first_error.get_or_insert(error);
            }
        }
        if given.span_of("tables").is_some() && self.trig == Trig::Exact {
            match given.span_of("trig") {
                None => self.trig = Trig::Lut,
                Some(span) => {
                    let message =
                        "exact functions use no `tables`; write `trig = lut` or `trig = cordic`";
                    first_error.get_or_insert(Error::new(span, message));
                }
            }
        }
        if let Number::BuiltIn(format @ Format { is_extended: true, .. }) = self.number
            && let Some(span) = given.span_of("policy")
        {
            let message = format!(
                "`{format}` takes no policy: it gives infinities and NaN, as floats do; \
                 remove this, or use `{}`",
                format.extended_if(false)
            );
            first_error.get_or_insert(Error::new(span, message));
        }
        match (&mut self.number, first_error) {
            // The wrong argument was probably meant as the format.
            (Number::Invalid(missing), Some(error)) => {
                *missing = error.clone();
                errors.push(error);
            }
            (Number::Invalid(missing), None) if !self.skip => errors.push(missing.clone()),
            (_, error) => errors.extend(error),
        }
        given
    }

    fn argument(&mut self, input: ParseStream<'_>, given: &mut Given) -> Result<()> {
        if input.peek(Ident::peek_any) && input.peek2(Token![=]) {
            let key = Word::parse(input)?;
            input.parse::<Token![=]>()?;
            return self.keyed_argument(&key, input, given);
        }
        let span = input.span();
        let argument: TokenStream = input.parse()?;
        let word = Word { text: argument.to_string().replace([' ', '"'], ""), span };
        if word.text == "skip" {
            self.skip = true;
            given.add("`skip`", span)
        } else if word.text == "fused" {
            self.fused = true;
            given.add("`fused`", span)
        } else if let Ok(policy) = Policy::named(&word) {
            given.add("policy", span)?;
            self.policy = policy;
            Ok(())
        } else {
            let format = parse_format(argument, &word)?;
            given.add("format", span)?;
            self.number = format;
            Ok(())
        }
    }

    fn keyed_argument(
        &mut self,
        key: &Word,
        input: ParseStream<'_>,
        given: &mut Given,
    ) -> Result<()> {
        match key.text.as_str() {
            "overflow" => {
                given.add("policy", input.span())?;
                self.policy = Policy::named(&Word::parse(input)?)?;
            }
            "rounding" => {
                given.add("rounding", key.span)?;
                self.rounding = Rounding::named(&Word::parse(input)?)?;
            }
            "fused" => {
                given.add("`fused`", key.span)?;
                let explain = |error: Error| Error::new(error.span(), "expected `true` or `false`");
                self.fused = input.parse::<LitBool>().map_err(explain)?.value;
            }
            "trig" => {
                given.add("trig", key.span)?;
                self.trig = Trig::named(&Word::parse(input)?)?;
            }
            "float" => {
                given.add("float", key.span)?;
                self.float = Some(Width::named(&Word::parse(input)?)?);
            }
            "tables" => {
                given.add("tables", key.span)?;
                self.tables = Some(parse_module(input)?);
            }
            "crate" => {
                given.add("crate", key.span)?;
                self.krate = Some(parse_module(input)?);
            }
            _ => return Err(key.unknown("argument", KEYS)),
        }
        Ok(())
    }

    /// Makes the paths that were written outside a module mean the same inside it, unless it
    /// `declares` their first name itself.
    pub fn enter_module(&mut self, declares: impl Fn(&Ident) -> bool) {
        let alias = match &mut self.number {
            Number::Alias(path) => Some(path),
            _ => None,
        };
        let paths = [(alias, true), (self.tables.as_mut(), true), (self.krate.as_mut(), false)];
        for (path, may_be_local) in paths {
            let Some(path) = path else { continue };
            let mut tokens = path.clone().into_iter();
            let Some(TokenTree::Ident(first)) = tokens.next() else { continue };
            let rest: TokenStream = tokens.collect();
            // A longer path that starts with a plain name may lead into another crate.
            let is_local = may_be_local && rest.is_empty() && first != "crate" && !declares(&first);
            if first == "self" {
                *path = quote_spanned!(first.span()=> super #rest);
            } else if first == "super" || is_local {
                *path = quote_spanned!(first.span()=> super::#path);
            }
        }
    }

    /// The path of the `fixgen` crate, as if written at `span`.
    pub fn fixgen(&self, span: Span) -> TokenStream {
        match &self.krate {
            Some(path) => respan(path, span),
            None => quote_spanned!(span=> ::fixgen),
        }
    }

    /// The type of the format, as if written at `span`.
    pub fn number_type(&self, span: Span) -> TokenStream {
        match &self.number {
            // The commonest tokens of all, so they are written in one go.
            Number::BuiltIn(format) if self.krate.is_none() => {
                let name = Ident::new(&format.to_string(), span);
                quote_spanned!(span=> ::fixgen::#name)
            }
            Number::BuiltIn(format) => {
                let (fixgen, name) = (self.fixgen(span), Ident::new(&format.to_string(), span));
                quote_spanned!(span=> #fixgen::#name)
            }
            // In its own place, a name that does not exist is one error and not one for each use.
            Number::Alias(path) => path.clone(),
            Number::Invalid(_) => {
                let fixgen = self.fixgen(span);
                quote_spanned!(span=> #fixgen::Q16_16)
            }
        }
    }
}

/// Writes the arguments that give these options.
impl ToTokens for Options {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let format = match &self.number {
            Number::BuiltIn(format) => {
                Ident::new(&format.to_string(), Span::call_site()).to_token_stream()
            }
            Number::Alias(path) => path.clone(),
            Number::Invalid(_) => quote!(Q16_16),
        };
        let policy = (!self.number.is_extended()).then(|| self.policy.word()).into_iter();
        let (rounding, trig) = (self.rounding.word(), self.trig.word());
        let float = self.float.iter().map(|width| width.word());
        let tables = self.tables.iter().filter(|_| self.trig != Trig::Exact);
        let (krate, skip) = (self.krate.iter(), self.skip.then(|| quote!(skip)));
        let fused = self.fused.then(|| quote!(fused,));
        tokens.extend(quote! {
            #format, #(overflow = #policy,)* rounding = #rounding, trig = #trig,
            #(float = #float,)* #(tables = #tables,)* #(crate = #krate,)* #fused #skip
        });
    }
}

/// Whether `argument` is one that this attribute takes, other than the `crate` that many do.
pub fn is_argument(argument: TokenStream) -> bool {
    let mut options = Options::unset(Span::call_site());
    let parser = |input: ParseStream<'_>| options.argument(input, &mut Given::default());
    parser.parse2(argument).is_ok() && options.krate.is_none()
}

/// The non-empty runs of `tokens` between separators that are not inside `<…>`.
fn split_outside_generics(
    tokens: &[TokenTree],
    is_separator: impl Fn(&TokenTree) -> bool,
) -> impl Iterator<Item = &[TokenTree]> {
    let mut depth = 0;
    let splits = move |token: &TokenTree| {
        if let TokenTree::Punct(punct) = token {
            depth += i32::from(punct.as_char() == '<') - i32::from(punct.as_char() == '>');
        }
        depth <= 0 && is_separator(token)
    };
    tokens.split(splits).filter(|run| !run.is_empty())
}

fn parse_module(input: ParseStream<'_>) -> Result<TokenStream> {
    let path = match input.parse::<Option<LitStr>>()? {
        Some(text) => text.parse_with(Path::parse_mod_style),
        None => Path::parse_mod_style(input),
    };
    let explain = |error: Error| {
        Error::new(error.span(), "expected the path of a module, such as `crate::tables`")
    };
    path.map(Path::into_token_stream).map_err(explain)
}

fn parse_format(argument: TokenStream, word: &Word) -> Result<Number> {
    let name = word.text.trim_start_matches("::").trim_start_matches("fixgen::");
    let tidy = name.to_uppercase().replace('.', "_");
    let path = syn::parse2::<Path>(argument.clone());
    let message = match Format::from_name(&tidy) {
        Some(format) if !format.exists() => format!(
            "there is no format `{format}`: integer bits (at least 1, for the sign) and fraction bits \
             must add up to {}16, 32 or 64, or be 64 each, as in `{}`",
            if format.is_extended { "" } else { "8, " },
            nearest_existing(format)
        ),
        Some(format) if path.is_ok() && name == format.to_string() => {
            return Ok(Number::BuiltIn(format));
        }
        Some(format) => format!("write this format as `{format}`"),
        None if is_misspelt_format(name) => {
            format!(
                "unknown format `{name}`; name the integer and the fraction bits, as in `Q16_16`"
            )
        }
        None if path.is_ok() && (word.text.contains("::") || is_type_name(name)) => {
            return Ok(Number::Alias(argument));
        }
        None if name == "auto" => {
            "`auto` cannot stand inside code that has a format; put it on the outer item, and the format on the inner ones".into()
        }
        None => {
            let words =
                [Policy::WORDS, &["skip", "rounding = truncate", "trig = lut", "trig = cordic"]];
            return Err(word.unknown("argument", &[&["Q16_16"], words[0], words[1]].concat()));
        }
    };
    Err(Error::new_spanned(argument, message))
}

/// `Q15`, `f32` or `I16F16`.
fn is_misspelt_format(name: &str) -> bool {
    let is_bits = |rest: &str| {
        rest.starts_with(|c: char| c.is_ascii_digit())
            && rest.chars().all(|c| c.is_ascii_digit() || matches!(c, '_' | '.' | 'F' | 'x'))
    };
    name.strip_prefix(['Q', 'q', 'I', 'f', 'x']).is_some_and(is_bits)
}

/// A capital starts a type, unless it starts a policy.
fn is_type_name(name: &str) -> bool {
    name.starts_with(char::is_uppercase) && !Policy::WORDS.contains(&name.to_lowercase().as_str())
}

/// A word, bare or in quotes.
struct Word {
    text: String,
    span: Span,
}

impl Word {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let span = input.span();
        let text = match input.parse::<Option<LitStr>>()? {
            Some(text) => text.value(),
            None => {
                input.parse::<Option<TokenTree>>()?.map(|word| word.to_string()).unwrap_or_default()
            }
        };
        Ok(Self { text, span })
    }

    /// Suggests the most alike word among `known`, or else lists them all.
    fn unknown(&self, noun: &str, known: &[&str]) -> Error {
        let text = self.text.to_lowercase();
        let likeness = |known: &str| {
            known.split(' ').map(|word| strsim::jaro_winkler(word, &text)).fold(0.0, f64::max)
        };
        let nearest = known.iter().rev().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
        let way_out = match nearest.filter(|word| likeness(word) >= MIN_LIKENESS) {
            Some(alike) => format!("did you mean `{alike}`?"),
            None => format!("expected one of `{}`", known.join("`, `")),
        };
        Error::new(self.span, format!("unknown {noun} `{}`; {way_out}", self.text))
    }
}
