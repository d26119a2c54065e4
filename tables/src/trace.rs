//! What a table's check saw, condensed for its report and its plot.

const COLUMNS: usize = 600;

/// A stretch of a table: where it starts, the function's value there, and its extreme errors.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "plot"), expect(dead_code))]
pub(crate) struct Column {
    pub(crate) x: f64,
    pub(crate) y: f64,
    pub(crate) least_error: f64,
    pub(crate) greatest_error: f64,
}

#[derive(Default)]
pub(crate) struct Trace {
    columns: Vec<Option<Column>>,
}

impl Trace {
    /// Records stretch number `index` of `count`, in any order.
    pub(crate) fn record(&mut self, index: usize, count: usize, stretch: Column) {
        self.columns.resize(COLUMNS, None);
        let column = self.columns[(index as u64 * COLUMNS as u64 / count as u64) as usize]
            .get_or_insert(stretch);
        column.least_error = column.least_error.min(stretch.least_error);
        column.greatest_error = column.greatest_error.max(stretch.greatest_error);
    }

    pub(crate) fn columns(&self) -> impl Iterator<Item = &Column> + Clone {
        self.columns.iter().flatten()
    }

    pub(crate) fn worst_error(&self) -> f64 {
        self.columns()
            .map(|column| column.greatest_error.max(-column.least_error))
            .fold(0.0, f64::max)
            .abs()
    }
}
