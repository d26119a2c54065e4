//! Compiled code, reduced to what the audit asks about: calls, float operations and their places.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

/// An index into [`Code::symbols`].
pub type SymbolId = u32;

/// The code of one module or, once linked, of a whole build.
#[derive(Default, Serialize, Deserialize)]
pub struct Code {
    pub symbols: Vec<Symbol>,
    /// Absolute paths, but for some of the standard library's.
    pub files: Vec<String>,
    pub functions: Vec<Function>,
    pub globals: Vec<Global>,
}

/// Numbers paths for [`Code::files`].
#[derive(Default)]
pub struct Files {
    pub paths: Vec<String>,
    numbers: HashMap<String, u32>,
}

impl Files {
    pub fn number(&mut self, path: String) -> u32 {
        *self.numbers.entry(path).or_insert_with_key(|path| {
            self.paths.push(path.clone());
            self.paths.len() as u32 - 1
        })
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct Symbol {
    /// As the linker knows it. Empty for constant data that only one module can name.
    pub name: String,
    /// The machine types of a function, such as `i32(ptr,i32)`. Empty for data.
    pub signature: String,
}

/// A place in source code. The column counts bytes from 1, and is 0 if unknown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Location {
    /// An index into [`Code::files`].
    pub file: u32,
    pub line: u32,
    pub column: u32,
}

#[derive(Serialize, Deserialize)]
pub struct Function {
    pub symbol: SymbolId,
    /// Its first line. The C `main` that rustc adds has none.
    pub start: Option<Location>,
    /// Its closing brace, if it ever returns.
    pub end: Option<Location>,
    /// The first is the entry.
    pub blocks: Vec<Block>,
    /// What it returns, if its arguments play no part in that.
    pub result: Option<Value>,
}

#[derive(Serialize, Deserialize)]
pub struct Block {
    pub steps: Vec<Step>,
    pub exit: Exit,
}

/// Where a block leads, as indices into [`Function::blocks`].
#[derive(Serialize, Deserialize)]
pub enum Exit {
    AnyOf(Vec<u32>),
    Switch { on: Value, cases: Vec<(u64, u32)>, otherwise: u32 },
}

/// A value that may be known before the program runs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Value {
    /// `false` and `true` are 0 and 1.
    Integer(u64),
    /// What this instance of `TypeId::of` returns.
    TypeId(SymbolId),
    ResultOf(SymbolId),
    Equal(Box<[Value; 2]>),
}

#[derive(Serialize, Deserialize)]
pub struct Step {
    pub action: Action,
    pub at: Option<Location>,
    /// Set if `at` is not in the function's own text, which means that a macro wrote the step.
    /// The nearest places before and after it that are.
    pub between: Option<[Location; 2]>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Action {
    Call(SymbolId),
    /// Takes the address of a function, or uses data that may hold such an address.
    Mention(SymbolId),
    /// A call through a trait object's table at this `slot`, or else through a function pointer.
    Dispatch {
        slot: Option<u32>,
        signature: String,
    },
    /// Computes on a float. The text is LLVM's name for the instruction or intrinsic.
    Float(String),
    /// Reads a float's bits as an integer, or the reverse.
    BitCast,
    /// Inline assembly with no float among its operands.
    Assembly,
}

/// A static or a constant that holds addresses.
#[derive(Serialize, Deserialize)]
pub struct Global {
    pub symbol: SymbolId,
    /// Each with its slot: the offset, counted in pointers.
    pub pointers: Vec<(u32, SymbolId)>,
    /// Whether rustc calls it a vtable. One that was made at compile time has no such name.
    pub is_named_vtable: bool,
}
