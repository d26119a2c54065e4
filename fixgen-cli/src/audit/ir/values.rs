//! Traces a register back to constants, `TypeId`s and the results of calls.
//!
//! That is enough to see which way a branch on a type goes. Whatever else is met makes the value
//! unknown, and then both ways count.

use std::cell::OnceCell;
use std::collections::HashMap;

use super::syntax::{Call, Instruction, names, number, register, split};
use crate::audit::code::{SymbolId, Value};
use crate::audit::names::{TypeIdFunction, type_id_function};

/// Bounds the work for one value. A test of a type takes about six steps.
const MOST_STEPS: u32 = 10;

pub struct Values<'a> {
    instructions: &'a [Instruction<'a>],
    symbol: &'a dyn Fn(&str) -> Option<SymbolId>,
    definitions: HashMap<&'a str, &'a Instruction<'a>>,
    /// For each local variable whose address goes nowhere, the one instruction that writes it.
    writers: OnceCell<HashMap<&'a str, Option<&'a Instruction<'a>>>>,
}

impl<'a> Values<'a> {
    pub fn new(
        instructions: &'a [Instruction<'a>],
        symbol: &'a dyn Fn(&str) -> Option<SymbolId>,
    ) -> Self {
        let definitions =
            instructions.iter().filter_map(|instruction| Some((instruction.result?, instruction)));
        Self { instructions, symbol, definitions: definitions.collect(), writers: OnceCell::new() }
    }

    /// The value of an operand such as `i1 %x`.
    pub fn of(&self, operand: &str) -> Option<Value> {
        self.trace(operand, MOST_STEPS)
    }

    /// The offset in bytes at which `pointer` was loaded from a vtable. rustc marks such a load,
    /// and no other, as invariant.
    pub fn vtable_offset(&self, pointer: &str) -> Option<u32> {
        let load = self.definitions.get(register(pointer)?)?;
        if load.opcode != "load" || !load.operands.contains("!invariant.load") {
            return None;
        }
        let address = load.operand(1).and_then(register).and_then(|it| self.definitions.get(it));
        match address {
            Some(offset) if offset.opcode == "getelementptr" => {
                number(split(offset.operand(2)?, b' ').last()?)
            }
            _ => Some(0),
        }
    }

    fn trace(&self, operand: &str, steps: u32) -> Option<Value> {
        let steps = steps.checked_sub(1)?;
        let Some(register) = register(operand) else {
            return integer(operand).map(Value::Integer);
        };
        let instruction = self.definitions.get(register)?;
        let operand = |index| self.trace(instruction.operand(index)?, steps);
        let converted = || self.trace(instruction.operands.rsplit_once(" to ")?.0, steps);
        let starts = |word| instruction.operands.starts_with(word);
        match instruction.opcode {
            "call" | "invoke" => self.result(&instruction.call()?, steps),
            "icmp" if starts("eq ") => Some(equal(operand(0)?, operand(1)?)),
            "icmp" if starts("ne ") => Some(not(equal(operand(0)?, operand(1)?))),
            "xor" if starts("i1 ") => Some(not(equal(operand(0)?, operand(1)?))),
            "zext" => converted(),
            // `nuw` promises that only zeros are cut off.
            "trunc" if starts("nuw ") => converted(),
            "load" => self.stored(instruction.operand(1)?, instruction.operand(0), steps),
            // Some compilers return a `TypeId` as a pair.
            "extractvalue" => operand(0).filter(|value| matches!(value, Value::TypeId(_))),
            _ => None,
        }
    }

    fn result(&self, call: &Call<'_>, steps: u32) -> Option<Value> {
        let name = call.symbol()?;
        let compared = || {
            let mut ids = call.arguments().map(|address| self.stored(address, None, steps));
            Some(equal(ids.next()??, ids.next()??))
        };
        match type_id_function(name) {
            Some(TypeIdFunction::Of) => (self.symbol)(name).map(Value::TypeId),
            Some(TypeIdFunction::Eq) => compared(),
            Some(TypeIdFunction::Ne) => compared().map(not),
            None if name.starts_with("llvm.") => None,
            None => (self.symbol)(name).map(Value::ResultOf),
        }
    }

    /// The value in the variable at `address`: one of the type `loaded`, or else a `TypeId`.
    fn stored(&self, address: &str, loaded: Option<&str>, steps: u32) -> Option<Value> {
        let variable = register(address)?;
        self.definitions.get(variable).filter(|definition| definition.opcode == "alloca")?;
        let writer = (*self.writers.get_or_init(|| self.find_writers()).get(variable)?)?;
        let value = match writer.call() {
            Some(call) => self.result(&call, steps).filter(|_| loaded.is_none())?,
            None => {
                let stored = writer.operand(0)?;
                let is_same_type = loaded.is_none_or(|it| split(stored, b' ').next() == Some(it));
                self.trace(stored, steps).filter(|_| is_same_type)?
            }
        };
        (loaded.is_some() || matches!(value, Value::TypeId(_))).then_some(value)
    }

    fn find_writers(&self) -> HashMap<&'a str, Option<&'a Instruction<'a>>> {
        let mut writers = HashMap::new();
        for instruction in self.instructions {
            let call = instruction.call();
            let written = match (instruction.opcode, &call) {
                ("load", _) => continue,
                ("store", _) => instruction.operand(1).and_then(register),
                (_, Some(call)) => match call.symbol().and_then(type_id_function) {
                    Some(TypeIdFunction::Of) => call.arguments().next().and_then(register),
                    Some(TypeIdFunction::Eq | TypeIdFunction::Ne) => continue,
                    None => None,
                },
                // The second half of a pair is stored through this, and leaves the first alone.
                ("getelementptr", _) if self.is_half_of_type_id(instruction, &writers) => continue,
                _ => None,
            };
            for name in names(instruction.operands, b'%') {
                let writer = (written == Some(name)).then_some(instruction);
                writers.entry(name).and_modify(|earlier| *earlier = None).or_insert(writer);
            }
        }
        writers
    }

    fn is_half_of_type_id(
        &self,
        offset: &Instruction<'_>,
        writers: &HashMap<&str, Option<&Instruction<'_>>>,
    ) -> bool {
        let source = |instruction: &Instruction<'_>| {
            self.definitions.get(register(instruction.operand(0)?)?).copied()
        };
        let function = || {
            let store = (*writers.get(register(offset.operand(1)?)?)?)?;
            let half = source(store).filter(|half| half.opcode == "extractvalue")?;
            type_id_function(source(half)?.call()?.symbol()?)
        };
        function() == Some(TypeIdFunction::Of)
    }
}

/// A constant operand. A negative one is left unknown, since its value depends on its width.
pub fn integer(operand: &str) -> Option<u64> {
    match split(operand, b' ').last()? {
        "false" => Some(0),
        "true" => Some(1),
        digits => digits.parse().ok(),
    }
}

fn equal(a: Value, b: Value) -> Value {
    Value::Equal(Box::new([a, b]))
}

fn not(value: Value) -> Value {
    equal(value, Value::Integer(0))
}
