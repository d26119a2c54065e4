//! The body of a function.

use std::collections::HashMap;
use std::ops::Range;

use super::syntax::{self, Instruction, has_float, leading_name, names, split};
use super::values::{Values, integer};
use crate::audit::code::{Action, Block, Exit, Function, Location, Step, SymbolId};

/// Assembly of only these computes in integers.
const INTEGER_INSTRUCTIONS: [&str; 7] = ["adc", "bt", "imul", "or", "sbb", "shl", "shr"];

/// Intrinsics that may take a float, and only move it.
const MOVES: [&str; 6] = [
    "llvm.masked.",
    "llvm.is.constant.",
    "llvm.vector.insert.",
    "llvm.vector.extract.",
    "llvm.aarch64.neon.ld",
    "llvm.aarch64.neon.st",
];

/// `symbol` looks up a name, and `locate` a metadata node.
pub fn read(
    own_symbol: SymbolId,
    header: &str,
    lines: &[&str],
    pointer_bytes: u32,
    symbol: &dyn Fn(&str) -> Option<SymbolId>,
    locate: &mut dyn FnMut(u32) -> Option<Location>,
) -> Function {
    let Outline { instructions, blocks, labels } = Outline::new(lines);
    let values = Values::new(&instructions, symbol);
    let start = syntax::location(header).and_then(&mut *locate);
    let mut latest = (None, None);
    let places: Vec<_> = instructions
        .iter()
        .map(|instruction| {
            if instruction.location != latest.0 {
                latest = (instruction.location, instruction.location.and_then(&mut *locate));
            }
            latest.1
        })
        .collect();
    let surroundings = surroundings(start, &places);

    let mut blocks: Vec<_> = blocks
        .into_iter()
        .map(|block| {
            let mut steps = Vec::new();
            for index in block.instructions.clone() {
                let (at, between) = (places[index], surroundings[index]);
                let mut add = |action| steps.push(Step { action, at, between });
                actions(&instructions[index], &values, pointer_bytes, symbol, &mut add);
            }
            let last = instructions[block.instructions].last();
            let exit = last.map_or(Exit::AnyOf(Vec::new()), |last| {
                exit(last, &block.continuation, &labels, &values)
            });
            Block { steps, exit }
        })
        .collect();
    if blocks.iter().all(|block| matches!(block.exit, Exit::AnyOf(_))) {
        let steps = blocks.into_iter().flat_map(|block| block.steps).collect();
        blocks = vec![Block { steps, exit: Exit::AnyOf(Vec::new()) }];
    }

    let mut returns = instructions.iter().zip(&places).filter(|(it, _)| it.opcode == "ret");
    let first = returns.next();
    let only = first.filter(|_| returns.next().is_none());
    let result = only.and_then(|(only, _)| values.of(only.operand(0)?));
    Function { symbol: own_symbol, start, end: first.and_then(|(_, &at)| at), blocks, result }
}

/// The lines of a body, sorted into blocks.
struct Outline<'a> {
    instructions: Vec<Instruction<'a>>,
    blocks: Vec<BlockOutline<'a>>,
    labels: HashMap<&'a str, u32>,
}

#[derive(Default)]
struct BlockOutline<'a> {
    instructions: Range<usize>,
    /// The further lines of its last instruction: the cases of a `switch`, the labels of an `invoke`.
    continuation: Vec<&'a str>,
}

impl<'a> Outline<'a> {
    fn new(lines: &[&'a str]) -> Self {
        let (mut instructions, mut labels) = (Vec::<Instruction<'_>>::new(), HashMap::new());
        let mut blocks = Vec::<BlockOutline<'_>>::new();
        for line in lines {
            let text = line.trim_start_matches(' ');
            let indent = line.len() - text.len();
            if text.is_empty() || text.starts_with([';', '#']) {
                continue;
            }
            if indent == 0 || blocks.is_empty() {
                let start = instructions.len();
                labels.insert(leading_name(line).0, blocks.len() as u32);
                blocks.push(BlockOutline { instructions: start..start, continuation: Vec::new() });
            }
            let Some(block) = blocks.last_mut().filter(|_| indent > 0) else { continue };
            if indent == 2 && !text.starts_with(']') {
                instructions.push(Instruction::parse(text));
                block.instructions.end += 1;
                block.continuation.clear();
            } else if let Some(last) = instructions.last_mut() {
                last.location = last.location.or(syntax::location(text));
                block.continuation.push(text);
            }
        }
        Self { instructions, blocks, labels }
    }
}

/// For each place that is not in the function's own text, the nearest two that are. A macro is
/// defined in another file, or above its use.
fn surroundings(
    start: Option<Location>,
    places: &[Option<Location>],
) -> Vec<Option<[Location; 2]>> {
    let mut surroundings = vec![None; places.len()];
    let Some(start) = start else { return surroundings };
    let (mut before, mut from) = (start, 0);
    for (index, place) in places.iter().enumerate() {
        if let Some(own) = place.filter(|at| at.file == start.file && at.line >= start.line) {
            surroundings[from..index].fill(Some([before, own]));
            (before, from) = (own, index + 1);
        }
    }
    surroundings[from..].fill(Some([before, before]));
    surroundings
}

fn actions(
    instruction: &Instruction<'_>,
    values: &Values<'_>,
    pointer_bytes: u32,
    symbol: &dyn Fn(&str) -> Option<SymbolId>,
    add: &mut dyn FnMut(Action),
) {
    let Instruction { opcode, operands, .. } = *instruction;
    if let Some(call) = instruction.call() {
        match call.symbol() {
            Some(name) if name.starts_with("llvm.") => {
                if has_float(&call.signature()) && !MOVES.iter().any(|it| name.starts_with(it)) {
                    add(Action::Float(name.into()));
                }
            }
            Some(name) => symbol(name).map(Action::Call).into_iter().for_each(&mut *add),
            None if call.callee != "asm" => {
                let slot = values.vtable_offset(call.callee).map(|bytes| bytes / pointer_bytes);
                add(Action::Dispatch { slot, signature: call.signature() });
            }
            None if has_float(&call.signature()) => add(Action::Float("asm".into())),
            None if call.mnemonics().all(|it| INTEGER_INSTRUCTIONS.contains(&it)) => {}
            None => add(Action::Assembly),
        }
        return call.mentions().filter_map(symbol).map(Action::Mention).for_each(add);
    }
    match opcode {
        "fadd" | "fsub" | "fmul" | "fdiv" | "frem" | "fneg" | "fcmp" | "fptosi" | "fptoui"
        | "sitofp" | "uitofp" | "fpext" | "fptrunc" => add(Action::Float(opcode.into())),
        "bitcast" => {
            let mut words = split(operands, b' ');
            let (from, to) = (words.next(), words.skip_while(|&word| word != "to").nth(1));
            if from.is_some_and(has_float) != to.is_some_and(has_float) {
                add(Action::BitCast);
            }
        }
        // Its callee is a bare address. No function has this signature, so the call is reported.
        _ if instruction.is_call() => add(Action::Dispatch { slot: None, signature: "?".into() }),
        _ => {}
    }
    names(operands, b'@').filter_map(symbol).map(Action::Mention).for_each(add);
}

fn exit(
    last: &Instruction<'_>,
    continuation: &[&str],
    labels: &HashMap<&str, u32>,
    values: &Values<'_>,
) -> Exit {
    let targets_in = |text| {
        let after_label = str::split(text, "label %").skip(1);
        after_label.filter_map(|text| labels.get(leading_name(text).0).copied())
    };
    let own_line = if last.is_call() { "" } else { last.operands };
    let targets: Vec<_> =
        targets_in(own_line).chain(continuation.iter().flat_map(|line| targets_in(line))).collect();
    let switch = || {
        let (cases, otherwise) = match (last.opcode, &targets[..]) {
            ("br", &[yes, no]) => (vec![(1, yes)], no),
            ("switch", &[otherwise, ref cases @ ..]) => {
                let case = |(line, &target): (&&str, &u32)| {
                    Some((integer(line.split_once(',')?.0)?, target))
                };
                (continuation.iter().zip(cases).map(case).collect::<Option<_>>()?, otherwise)
            }
            _ => return None,
        };
        Some(Exit::Switch { on: values.of(last.operand(0)?)?, cases, otherwise })
    };
    switch().unwrap_or(Exit::AnyOf(targets))
}
