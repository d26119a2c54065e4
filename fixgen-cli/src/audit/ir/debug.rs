//! The line tables of a module.

use std::path::Path;

use super::syntax::number;
use crate::audit::code::Location;

pub struct DebugInfo<'a> {
    /// The text of each metadata node, by its number.
    nodes: Vec<&'a str>,
    /// The file of each scope and `DIFile` that has been asked for.
    files: Vec<Option<u32>>,
}

impl<'a> DebugInfo<'a> {
    pub fn new(lines: &[&'a str]) -> Self {
        let mut nodes = Vec::with_capacity(lines.len());
        for line in lines {
            if let Some(index) = number(&line[1..]).map(|index| index as usize) {
                nodes.resize(nodes.len().max(index + 1), "");
                nodes[index] = *line;
            }
        }
        Self { files: vec![None; nodes.len()], nodes }
    }

    /// The place of a `DILocation` or a `DISubprogram`. For inlined code, it is the place of the
    /// outermost call. `add_file` numbers a path.
    pub fn location(
        &mut self,
        mut index: u32,
        add_file: &mut dyn FnMut(String) -> u32,
    ) -> Option<Location> {
        let mut node = *self.nodes.get(index as usize)?;
        let (mut line, mut column, mut scope) = (0, 0, index);
        if !node.contains("!DILocation(") {
            line = field(node, ", line: ")?;
        } else {
            loop {
                let mut inlined_at = None;
                for part in node.split_once('(')?.1.split(", ") {
                    let (name, value) = part.split_once(": ")?;
                    let value = number(value.trim_start_matches('!'));
                    match name {
                        "line" => (line, column) = (value?, 0),
                        "column" => column = value?,
                        "scope" => scope = value?,
                        "inlinedAt" => inlined_at = value,
                        _ => {}
                    }
                }
                let Some(call) = inlined_at else { break };
                index = call;
                node = self.nodes.get(index as usize)?;
            }
        }
        (line > 0).then_some(Location { file: self.file(scope, add_file)?, line, column })
    }

    fn file(&mut self, index: u32, add_file: &mut dyn FnMut(String) -> u32) -> Option<u32> {
        if let Some(file) = *self.files.get(index as usize)? {
            return Some(file);
        }
        let node = self.nodes[index as usize];
        let file = match node.split_once("!DIFile(") {
            Some((_, fields)) => {
                let mut strings = fields.split('"').skip(1).step_by(2).map(unescape);
                let (name, directory) = (strings.next()?, strings.next()?);
                add_file(Path::new(&directory).join(name).to_string_lossy().into())
            }
            None => self.file(field(node, ", file: !")?, add_file)?,
        };
        self.files[index as usize] = Some(file);
        Some(file)
    }
}

fn field(node: &str, name: &str) -> Option<u32> {
    number(node.rsplit_once(name)?.1)
}

/// LLVM writes a byte that is not printable ASCII as `\` and two hex digits.
fn unescape(text: &str) -> String {
    let (mut bytes, mut rest) = (Vec::new(), text);
    while let Some((plain, escape)) = rest.split_once('\\') {
        bytes.extend(plain.bytes());
        let byte = escape.get(..2).and_then(|digits| u8::from_str_radix(digits, 16).ok());
        bytes.push(byte.unwrap_or(b'\\'));
        rest = escape.get(if byte.is_some() { 2 } else { 1 }..).unwrap_or_default();
    }
    bytes.extend(rest.bytes());
    String::from_utf8_lossy(&bytes).into()
}
