//! Empty rows and columns at a table's edges, which are gaps in an image or a spreadsheet's margin.

use std::ops::Range;

use super::table::Table;
use crate::data::Tensor;

/// The cells that are not empty: how many, and the rows and columns that they span.
#[derive(Default)]
pub struct Filled {
    count: usize,
    spans: Option<[Range<usize>; 2]>,
}

impl Filled {
    pub fn add(&mut self, row: usize, column: usize) {
        let [rows, columns] = self.spans.get_or_insert([row..row, column..column]);
        rows.end = row + 1;
        *columns = columns.start.min(column)..columns.end.max(column + 1);
        self.count += 1;
    }

    /// Labels say what belongs to the table. Where it has none, its empty edges are a margin
    /// unless it has other gaps. A note says which they were taken for.
    pub fn trim(self, tensor: &mut Tensor, table: &Table) -> Option<&'static str> {
        let (&[height, width], Some([rows, columns])) = (&tensor.shape[..], self.spans) else {
            return None;
        };
        let has_gaps = self.count < rows.len() * columns.len();
        let is_unclear = has_gaps
            && (!table.has_index && rows.len() < height
                || table.header.is_none() && columns.len() < width);
        let rows = if table.has_index || has_gaps { 0..height } else { rows };
        let columns = match table.named_columns() {
            Some(named) => named.start.min(columns.start)..named.end.max(columns.end).min(width),
            None if has_gaps => 0..width,
            None => columns,
        };
        let is_cropped = [rows.len(), columns.len()] != [height, width];
        if is_cropped {
            crop(tensor, rows, columns);
        }
        let kept = is_unclear.then_some("The empty rows or columns at its edges were read as NaN.");
        kept.or(is_cropped.then_some("The empty rows or columns at its edges were left out."))
    }
}

fn crop(table: &mut Tensor, rows: Range<usize>, columns: Range<usize>) {
    let parts = table.scalar.parts();
    let lines = table.values.chunks(table.shape[1] * parts).skip(rows.start).take(rows.len());
    let values = lines.flat_map(|line| &line[columns.start * parts..columns.end * parts]);
    table.values = values.copied().collect();
    table.shape =
        if columns.len() == 1 { vec![rows.len()] } else { vec![rows.len(), columns.len()] };
}
