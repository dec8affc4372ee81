//! Results as bytes: JSON, CSV and NPZ.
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

pub type Chunks = Box<dyn Iterator<Item = std::io::Result<Vec<u8>>> + Send>;

/// Axis values in one chunk, which keeps it near 300 kB at most.
const VALUES_PER_CHUNK: usize = 16_384;

pub fn encode(table: Table, format: Format) -> Chunks {
    let table = std::sync::Arc::new(table);
    match format {
        Format::Json => json::encode(table),
        Format::Csv => csv::encode(table),
        Format::Npz => npz::encode(table),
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
