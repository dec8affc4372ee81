//! Results as bytes: JSON, CSV, NPZ and pictures.
//!
//! An encoder is an iterator of chunks that does its work as it is pulled. A
//! reader that stalls therefore holds one tile in memory, and no thread or lock.

mod csv;
mod json;
mod npz;
mod options;
mod table;

pub use json::point_json;
pub use options::{Format, Options};
pub use table::{Header, Table};

use crate::plot;

pub type Chunks = Box<dyn Iterator<Item = std::io::Result<Vec<u8>>> + Send>;

/// Axis values in one chunk, which keeps it near 300 kB at most.
const VALUES_PER_CHUNK: usize = 16_384;

/// A picture is one chunk.
pub fn encode(table: Table, options: Options) -> Chunks {
    let (table, format) = (std::sync::Arc::new(table), options.format);
    match (options.view, format) {
        (Some(view), _) => Box::new(std::iter::once_with(move || {
            let draw = if format == Format::Png { plot::png } else { plot::svg };
            draw(&view, &|tile, field| table.stored_column(tile, field))
        })),
        (None, Format::Csv) => csv::encode(table),
        (None, Format::Npz) => npz::encode(table),
        (None, _) => json::encode(table),
    }
}

/// Consecutive ranges of at most `size` that cover `whole`.
fn pieces(
    whole: std::ops::Range<usize>,
    size: usize,
) -> impl Iterator<Item = std::ops::Range<usize>> {
    let end = whole.end;
    whole.step_by(size).map(move |start| start..end.min(start + size))
}
