//! Decides the branches that depend on types alone, such as `TypeId::of::<T>() == TypeId::of::<f32>()`.

use std::collections::HashMap;
use std::mem::take;

use super::code::{Block, Code, Exit, SymbolId, Value};
use super::names::identified_type;

/// Bounds the nesting of calls and comparisons in one condition, which may be recursive.
const MOST_DEPTH: u32 = 16;

/// Empties every block that cannot run.
pub fn prune(code: &mut Code) {
    let results = code.functions.iter_mut().filter_map(|it| Some((it.symbol, it.result.take()?)));
    let results = results.collect();
    let mut functions = take(&mut code.functions);
    let evaluator = Evaluator { code, results };
    for function in functions.iter_mut().filter(|function| function.blocks.len() > 1) {
        let can_run = evaluator.blocks_that_can_run(&function.blocks);
        for (block, _) in function.blocks.iter_mut().zip(can_run).filter(|(_, can_run)| !can_run) {
            block.steps.clear();
        }
    }
    code.functions = functions;
}

struct Evaluator<'a> {
    code: &'a Code,
    results: HashMap<SymbolId, Value>,
}

enum Known {
    Integer(u64),
    TypeId(SymbolId),
}

impl Evaluator<'_> {
    fn blocks_that_can_run(&self, blocks: &[Block]) -> Vec<bool> {
        let (mut can_run, mut pending) = (vec![false; blocks.len()], vec![0]);
        while let Some(index) = pending.pop() {
            if std::mem::replace(&mut can_run[index as usize], true) {
                continue;
            }
            match &blocks[index as usize].exit {
                Exit::AnyOf(targets) => pending.extend(targets),
                Exit::Switch { on, cases, otherwise } => match self.evaluate(on, MOST_DEPTH) {
                    Some(Known::Integer(value)) => {
                        let case = cases.iter().find(|(case, _)| *case == value);
                        pending.push(case.map_or(*otherwise, |&(_, target)| target));
                    }
                    _ => pending.extend(cases.iter().map(|(_, target)| target).chain([otherwise])),
                },
            }
        }
        can_run
    }

    fn evaluate(&self, value: &Value, depth: u32) -> Option<Known> {
        let depth = depth.checked_sub(1)?;
        match value {
            Value::Integer(integer) => Some(Known::Integer(*integer)),
            Value::TypeId(symbol) => Some(Known::TypeId(*symbol)),
            Value::ResultOf(symbol) => self.evaluate(self.results.get(symbol)?, depth),
            Value::Equal(sides) => {
                let type_of =
                    |symbol: SymbolId| identified_type(&self.code.symbols[symbol as usize].name);
                let is_equal =
                    match (self.evaluate(&sides[0], depth)?, self.evaluate(&sides[1], depth)?) {
                        (Known::Integer(a), Known::Integer(b)) => a == b,
                        (Known::TypeId(a), Known::TypeId(b)) => {
                            a == b || type_of(a)? == type_of(b)?
                        }
                        _ => return None,
                    };
                Some(Known::Integer(is_equal.into()))
            }
        }
    }
}
