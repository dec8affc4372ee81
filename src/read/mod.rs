//! Reading users' arrays and graphs. A file's content, not its name, says what it is, except that
//! BART's `.cfl` is known by its header.
//!
//! A size in a header is checked against the limit before anything is allocated or inflated.

mod binary;
mod bundle;
mod cfl;
mod file;
mod first_row;
mod foreign;
mod frame;
mod graph;
mod growing;
mod image_table;
mod json;
mod margins;
mod market;
mod mat;
mod meter;
mod npy;
mod npy_matrix;
mod npz;
mod numbers;
mod octave;
mod options;
mod order;
mod parsed;
mod parts;
mod picture;
mod scipy;
mod size;
mod source;
mod spelling;
mod stored;
pub mod table;
mod text;
mod vector_index;

pub use bundle::Bundle;
pub use cfl::{header_beside, is_cfl_header, missing_cfl_header};
pub use file::{MAX_UPLOAD_BYTES, is_bundle};
pub use graph::{Builder, read_fields, read_graph};
pub use meter::metered;
pub use options::Options;
pub use parsed::{Parsed, Wanted};
pub use parts::{Parts, read_inputs};
pub use size::checked_size;
pub use source::Source;
pub use stored::Stored;

use crate::parameter::{Reason, Refusal};
use bundle::Variable;
use first_row::FirstRow;

/// Its `detail` is a sentence about "it", the file.
pub type Read<T> = Result<T, Refusal>;

const MAX_VARIABLES: usize = 1000;

fn unreadable(detail: impl Into<String>) -> Refusal {
    Refusal::general(Reason::Unreadable, detail)
}

fn invalid(detail: impl Into<String>) -> Refusal {
    Refusal::general(Reason::InvalidValue, detail)
}

fn complex() -> Refusal {
    invalid("It holds complex numbers, and must be real. Save their real parts or their moduli.")
}

/// From a file of any kind. `name` picks among several variables.
pub fn read_array(bytes: &[u8], name: &str, wanted: Wanted, options: Options) -> Read<Parsed> {
    if bytes.starts_with(npy::MAGIC) {
        return npy::read(&mut &*bytes);
    }
    if bytes.starts_with(picture::MAGIC) {
        return picture::read(bytes);
    }
    if options.is_frame
        && let Some(archive) = frame::archive::open(bytes)
    {
        return frame::archive::read(archive);
    }
    if let Some(mut bundle) = Bundle::open(bytes, options.inputs)? {
        return bundle.take(name, wanted);
    }
    if is_cfl_header(bytes) {
        return Err(cfl::missing_data(name));
    }
    let text = text::decode(bytes);
    match text.trim_start() {
        "" => Err(unreadable("It is empty.")),
        start if is_binary(start) => Err(unreadable(format!(
            "It is neither UTF-8 text nor .npy, .npz, .mat or PNG. From R, use write.csv and not saveRDS. BART's .cfl needs its header. {}",
            cfl::how_to_send(name)
        ))),
        start if start.starts_with(['[', '{']) => json::read(start),
        start if market::is_market(start) => market::read(&text),
        _ => {
            let text = octave::without_pairs(&text)?;
            match octave::read_listed(&text)? {
                Some(array) => Ok(array),
                None if options.is_frame => frame::read(&text, wanted, options),
                None if wanted == Wanted::Array => image_table::read(&text, options),
                None => numbers::read(&text, wanted, options),
            }
        }
    }
}

fn is_binary(text: &str) -> bool {
    text.contains('\0')
}
