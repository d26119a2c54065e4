//! Reads the LLVM IR that rustc prints.
//!
//! The full grammar changes with every compiler, so this scans lines for the few things that matter
//! and passes over the rest. Any symbol on a line counts as used, whatever the instruction.

mod body;
mod debug;
mod syntax;
#[cfg(test)]
mod tests;
mod values;

use std::collections::HashMap;

use super::code::{Code, Files, Global, Symbol, SymbolId};
use debug::DebugInfo;
use syntax::{Call, names, split};

pub use syntax::has_float;

/// Reads one module.
pub fn read(text: &str) -> Code {
    let mut reader = Reader::default();
    reader.read(text);
    Code { files: reader.files.paths, ..reader.code }
}

#[derive(Default)]
struct Reader {
    code: Code,
    symbols: HashMap<String, SymbolId>,
    files: Files,
}

impl Reader {
    fn read(&mut self, text: &str) {
        let (mut bodies, mut globals, mut metadata) = (Vec::new(), Vec::new(), Vec::new());
        let mut pointer_bytes = 8;
        let mut lines = text.lines();
        while let Some(line) = lines.next() {
            if line.starts_with('!') {
                metadata.push(line);
            } else if line.starts_with('@') {
                globals.push(line);
            } else if let Some(header) = line.strip_prefix("declare ") {
                self.declare(header);
            } else if let Some(header) = line.strip_prefix("define ") {
                let body: Vec<_> = lines.by_ref().take_while(|&line| line != "}").collect();
                bodies.extend(self.declare(header).map(|symbol| (symbol, header, body)));
            } else if let Some(layout) = line.strip_prefix("target datalayout") {
                let bits = layout.split_once("-p:").and_then(|(_, rest)| syntax::number(rest));
                pointer_bytes = bits.map_or(8, |bits| bits / 8);
            }
        }

        let mut debug = DebugInfo::new(&metadata);
        let private = self.read_globals(&globals, pointer_bytes);
        for (symbol, header, lines) in bodies {
            let symbols = &self.symbols;
            let function = body::read(
                symbol,
                header,
                &lines,
                pointer_bytes,
                &|name| private.get(name).copied().unwrap_or_else(|| symbols.get(name).copied()),
                &mut |node| debug.location(node, &mut |path| self.files.number(path)),
            );
            self.code.functions.push(function);
        }
    }

    fn add_symbol(&mut self, name: &str) -> SymbolId {
        self.code.symbols.push(Symbol { name: name.into(), ..Symbol::default() });
        self.code.symbols.len() as SymbolId - 1
    }

    fn symbol(&mut self, name: &str) -> SymbolId {
        self.symbols.get(name).copied().unwrap_or_else(|| {
            let symbol = self.add_symbol(name);
            self.symbols.insert(name.into(), symbol);
            symbol
        })
    }

    fn declare(&mut self, header: &str) -> Option<SymbolId> {
        let function = Call::parse(header)?;
        let symbol = self.symbol(function.symbol()?);
        self.code.symbols[symbol as usize].signature = function.signature();
        Some(symbol)
    }

    /// Gives the symbol of each private constant, or `None` if it leads to no function. Most are
    /// strings and panic locations.
    fn read_globals<'a>(
        &mut self,
        lines: &[&'a str],
        pointer_bytes: u32,
    ) -> HashMap<&'a str, Option<SymbolId>> {
        let (mut private, mut holders) = (HashMap::new(), Vec::new());
        for line in lines {
            let (Some(name), Some((_, rest))) = (names(line, b'@').next(), line.split_once(" = "))
            else {
                continue;
            };
            let may_lead_on = names(rest, b'@').any(|name| private.get(name) != Some(&None));
            let symbol = if rest.starts_with("private ") {
                *private.entry(name).or_insert(may_lead_on.then(|| self.add_symbol("")))
            } else {
                Some(self.symbol(name))
            };
            holders.extend(symbol.filter(|_| may_lead_on).map(|symbol| (symbol, name, rest)));
        }
        for (symbol, name, definition) in holders {
            let pointers =
                pointers(definition, pointer_bytes).into_iter().filter_map(|(slot, name)| {
                    Some((
                        slot,
                        private.get(name).copied().unwrap_or_else(|| Some(self.symbol(name)))?,
                    ))
                });
            let (pointers, is_named_vtable) = (pointers.collect(), name.starts_with("vtable."));
            self.code.globals.push(Global { symbol, pointers, is_named_vtable });
        }
        private
    }
}

/// The symbols in a global's definition, with their slots. rustc writes all data with more than one
/// part as `<{ [24 x i8] c"…", ptr @name }>`.
fn pointers(definition: &str, pointer_bytes: u32) -> Vec<(u32, &str)> {
    let value = split(definition, b' ').filter_map(|word| word.strip_prefix("<{ ")).nth(1);
    let (mut offset, mut pointers) = (0, Vec::new());
    for field in split(value.unwrap_or(definition), b',') {
        pointers.extend(names(field, b'@').map(|name| (offset / pointer_bytes, name)));
        let bytes = field.trim_start().strip_prefix('[').and_then(syntax::number);
        offset = offset.saturating_add(bytes.unwrap_or(pointer_bytes));
    }
    pointers
}
