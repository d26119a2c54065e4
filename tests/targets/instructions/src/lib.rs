//! Counts the instructions of fixgen, soft-float and the `fixed` crate on chips with no FPU.
//!
//! Each function that is counted is exported, so that `tests/targets/count` can link it alone to size it.
#![no_std]
#![cfg(target_os = "none")]

mod biquad;
mod dot;
mod rows;

use fixgen_board::meter::{Meter, Subject, stack_bytes};
use fixgen_board::println;

const CALLS: u32 = 16_384;

/// Prints a line for each function: its symbol, mean and worst instructions, and bytes of stack.
pub fn count() {
    let meter = Meter::start();
    rows::count(&meter);
    dot::count(&meter);
    biquad::count(&meter);
}

/// The counts of one function so far.
struct Tally<'a> {
    meter: &'a Meter,
    subject: Subject,
    calls: u32,
    total: u32,
    worst: u32,
    stack: usize,
}

impl<'a> Tally<'a> {
    fn new(meter: &'a Meter, subject: Subject) -> Self {
        Self { meter, subject, calls: 0, total: 0, worst: 0, stack: 0 }
    }

    /// Counts a call toward the worst figures alone.
    fn edge(&mut self, a: usize, b: usize) -> u32 {
        let count = self.meter.instructions(self.subject, a, b);
        if count > self.worst {
            self.worst = count;
            self.stack = self.stack.max(stack_bytes(self.subject, a, b));
        }
        count
    }

    fn sample(&mut self, a: usize, b: usize) {
        self.total += self.edge(a, b);
        self.calls += 1;
    }

    fn print(&self, symbol: &str) {
        let tenths = 10 * u64::from(self.total) / u64::from(self.calls);
        println!("{symbol} {}.{} {} {}", tenths / 10, tenths % 10, self.worst, self.stack);
    }
}
