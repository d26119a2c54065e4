//! The pieces that a line of IR is made of.

use std::iter;

/// The parts of `text` between each `separator` that is outside all brackets and quotes.
pub fn split(text: &str, separator: u8) -> impl Iterator<Item = &str> {
    let mut rest = Some(text);
    iter::from_fn(move || {
        let text = rest.take()?;
        let (mut depth, mut is_quoted) = (0, false);
        for (index, &byte) in text.as_bytes().iter().enumerate() {
            match byte {
                // A quote inside a string is written `\22`.
                b'"' => is_quoted = !is_quoted,
                _ if is_quoted => {}
                b'(' | b'[' | b'{' | b'<' => depth += 1,
                b')' | b']' | b'}' | b'>' => depth -= 1,
                _ if byte == separator && depth == 0 => {
                    rest = Some(&text[index + 1..]);
                    return Some(&text[..index]);
                }
                _ => {}
            }
        }
        Some(text)
    })
    .filter(|part| !part.is_empty())
}

/// The names in `text` that have this `sigil`: `@` for symbols, `%` for registers and labels.
pub fn names(text: &str, sigil: u8) -> impl Iterator<Item = &str> {
    let mut rest = text;
    iter::from_fn(move || {
        loop {
            let index = memchr::memchr2(sigil, b'"', rest.as_bytes())?;
            let is_name = rest.as_bytes()[index] == sigil;
            let (name, after) = leading_name(&rest[index + usize::from(is_name)..]);
            rest = after;
            if is_name {
                return Some(name);
            }
        }
    })
}

/// The name that `text` starts with, less any quotes, and what follows it.
pub fn leading_name(text: &str) -> (&str, &str) {
    if let Some(quoted) = text.strip_prefix('"') {
        return quoted.split_once('"').unwrap_or((quoted, ""));
    }
    let ends =
        |byte| !matches!(byte, b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' | b'.' | b'$' | b'-');
    text.split_at(text.bytes().position(ends).unwrap_or(text.len()))
}

/// The register that an operand such as `ptr align 8 %x` is.
pub fn register(operand: &str) -> Option<&str> {
    Some(leading_name(split(operand, b' ').last()?.strip_prefix('%')?).0)
}

/// The number that `text` starts with.
pub fn number(text: &str) -> Option<u32> {
    text[..text.bytes().position(|byte| !byte.is_ascii_digit()).unwrap_or(text.len())].parse().ok()
}

/// Whether any of these `types` is a float, or a vector or a struct with one.
pub fn has_float(types: &str) -> bool {
    types.split(|character: char| !character.is_alphanumeric() && character != '_').any(|word| {
        matches!(word, "half" | "bfloat" | "float" | "double" | "fp128" | "x86_fp80" | "ppc_fp128")
    })
}

/// What follows `call`, `invoke`, `declare` or `define`.
pub struct Call<'a> {
    returned: &'a str,
    /// `@symbol`, `%register` or `asm`.
    pub callee: &'a str,
    /// The instructions of inline assembly, in quotes.
    template: &'a str,
    arguments: &'a str,
}

impl<'a> Call<'a> {
    pub fn parse(text: &'a str) -> Option<Self> {
        let (mut returned, mut template, mut is_assembly) = ("", "", false);
        for word in split(text, b' ') {
            is_assembly |= word == "asm";
            let after = match word.as_bytes()[0] {
                b'@' | b'%' => leading_name(&word[1..]).1,
                b'"' if is_assembly => leading_name(word).1,
                _ => "",
            };
            if let Some(arguments) = after.strip_prefix('(') {
                let callee = if is_assembly { "asm" } else { &word[..word.len() - after.len()] };
                let arguments = arguments.rsplit_once(')')?.0;
                return Some(Self { returned, callee, template, arguments });
            }
            if is_assembly && word.starts_with('"') {
                template = word;
            }
            // The type is last before the callee, but for the parameters of a variadic one.
            if !is_assembly && !word.starts_with('(') && !word.starts_with("addrspace(") {
                returned = word;
            }
        }
        None
    }

    pub fn symbol(&self) -> Option<&'a str> {
        Some(leading_name(self.callee.strip_prefix('@')?).0)
    }

    /// The first word of each instruction, in inline assembly.
    pub fn mnemonics(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let lines =
            self.template.trim_matches(['"', ',']).split("\\0A").flat_map(|it| it.split(';'));
        lines.filter_map(|line| line.split(' ').find(|word| !word.is_empty()))
    }

    pub fn arguments(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        split(self.arguments, b',')
    }

    /// The symbols among the arguments.
    pub fn mentions(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        names(self.arguments, b'@')
    }

    /// The types alone. A result that is returned through memory counts with its size.
    pub fn signature(&self) -> String {
        let types = self.arguments().filter_map(|argument| {
            let mut words = split(argument, b' ');
            let first = words.next();
            words.find(|word| word.starts_with("sret(")).or(first)
        });
        format!("{}({})", self.returned, types.collect::<Vec<_>>().join(","))
    }
}

/// `%result = opcode operands, !dbg !location`.
pub struct Instruction<'a> {
    pub result: Option<&'a str>,
    pub opcode: &'a str,
    pub operands: &'a str,
    /// The metadata node of its place in the source.
    pub location: Option<u32>,
}

impl<'a> Instruction<'a> {
    pub fn parse(line: &'a str) -> Self {
        let (result, rest) = match line.strip_prefix('%').map(leading_name) {
            Some((result, rest)) => (Some(result), rest.trim_start_matches([' ', '='])),
            None => (None, line),
        };
        let (mut opcode, mut operands) = rest.split_once(' ').unwrap_or((rest, ""));
        if matches!(opcode, "tail" | "musttail" | "notail") {
            (opcode, operands) = operands.split_once(' ').unwrap_or((operands, ""));
        }
        Self { result, opcode, operands, location: location(line) }
    }

    pub fn call(&self) -> Option<Call<'a>> {
        self.is_call().then(|| Call::parse(self.operands))?
    }

    pub fn is_call(&self) -> bool {
        matches!(self.opcode, "call" | "invoke" | "callbr")
    }

    /// One of the parts between commas.
    pub fn operand(&self, index: usize) -> Option<&'a str> {
        split(self.operands, b',').nth(index)
    }
}

/// The node after `!dbg`.
pub fn location(line: &str) -> Option<u32> {
    let mut marks = memchr::memrchr_iter(b'!', line.as_bytes());
    marks.find_map(|index| number(line[index..].strip_prefix("!dbg !")?))
}
