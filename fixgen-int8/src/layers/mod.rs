//! The layers of a whole network.

/// Runs `$body` for each `$index` below a constant `$count` of at most 8. The compiler would keep a loop
/// that holds assembly, and with it the sums in memory.
macro_rules! unrolled {
    ($index:ident < $count:expr => $body:expr) => {
        unrolled!(@ $index, $count, $body, 0 1 2 3 4 5 6 7)
    };
    (@ $index:ident, $count:expr, $body:expr, $($value:literal)*) => {{$(
        let $index: usize = $value;
        if $index < $count {
            $body;
        }
    )*}};
}

pub(crate) mod filters;

mod binary;
mod conv;
mod depthwise;
mod fully_connected;
mod lstm;
mod mat_mul;
mod mean;
mod patch;
mod pool;
mod rearrange;
mod rescale;
mod softmax;
#[cfg(test)]
mod tests;
mod walk;
mod window;

pub use binary::{Binary, Operation};
pub use conv::Conv2d;
pub use depthwise::DepthwiseConv2d;
pub use filters::{Filters, Packed};
pub use fully_connected::FullyConnected;
pub use lstm::{Lstm, LstmState};
pub use mat_mul::MatMul;
pub use mean::Mean;
pub use pool::Pool;
pub use rearrange::Rearrange;
pub use rescale::{Output, Rescale, Scales};
pub use softmax::Softmax;
pub use window::Window;
