//! Reading users' matrices, vectors and graphs. A file's content, not its name, says what it is.
//!
//! A size in a header is checked against the limit before anything is allocated or inflated.

mod array;
mod binary;
mod first_row;
mod graph;
mod json;
mod market;
mod mat;
mod meter;
mod npy;
mod npz;
mod numbers;
mod options;
mod order;
mod parts;
mod scipy;
mod spelling;
mod stored;
pub mod table;
mod text;

pub use array::{Parsed, Wanted};
pub use graph::{Builder, read_fields, read_graph};
pub use meter::metered;
pub use options::Options;
pub use parts::{MAX_UPLOAD_BYTES, Parts};
pub use stored::Stored;

use crate::parameter::{Reason, Refusal, excerpt, list};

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
    invalid(
        "It holds complex numbers. Send [Re A, −Im A; Im A, Re A] and [Re y; Im y] as a real problem.",
    )
}

/// A named array in a `.mat` or `.npz` file, not yet read.
struct Variable<'a> {
    name: String,
    /// Empty if it is not numeric.
    shape: Vec<usize>,
    load: Box<dyn FnOnce() -> Read<Parsed> + 'a>,
}

impl Variable<'_> {
    fn long_sides(&self) -> usize {
        self.shape.iter().filter(|&&side| side > 1).count()
    }
}

/// The variables of a file that has several.
pub struct Bundle<'a> {
    variables: Vec<Variable<'a>>,
    /// Whether none has been taken yet.
    is_whole: bool,
}

impl<'a> Bundle<'a> {
    /// `None` for a file of another kind.
    pub fn open(bytes: &'a [u8]) -> Read<Option<Self>> {
        let variables = match bytes {
            [b'P', b'K', 3 | 5, ..] => npz::variables(bytes)?,
            _ if bytes.starts_with(b"MATLAB 7.3") || bytes.starts_with(b"\x89HDF") => {
                return Err(unreadable(
                    "It is HDF5, as MATLAB's v7.3 is. Save it with save(…, '-v7').",
                ));
            }
            _ if mat::is_version_5(bytes) => mat::version_5(bytes)?,
            _ if mat::is_version_4(bytes) => mat::version_4(bytes)?,
            _ => return Ok(None),
        };
        Ok(Some(Self { variables, is_whole: true }))
    }

    /// The variable with this name or, failing that, the only one that could be meant.
    pub fn take(&mut self, name: &str, wanted: Wanted) -> Read<Parsed> {
        let only = |test: &dyn Fn(&Variable) -> bool| {
            let mut matches =
                (0..self.variables.len()).filter(|&index| test(&self.variables[index]));
            matches.next().filter(|_| matches.next().is_none())
        };
        let sides = if wanted == Wanted::Matrix { 2 } else { 1 };
        let named = only(&|variable| variable.name == name);
        let index = named
            .or_else(|| only(&|variable| variable.name.eq_ignore_ascii_case(name)))
            .or_else(|| only(&|variable| variable.long_sides() == sides))
            .or_else(|| only(&|_| true).filter(|_| self.is_whole));
        let Some(index) = index else { return Err(self.lacks(name)) };
        let Variable { name: found, load, .. } = self.variables.remove(index);
        self.is_whole = false;
        let mut array = load()?;
        if named.is_none() && !found.is_empty() {
            array.notes.push(format!("It is the variable {}.", excerpt(&found)));
        }
        Ok(array)
    }

    fn lacks(&self, name: &str) -> Refusal {
        let names: Vec<_> = self
            .variables
            .iter()
            .filter(|variable| !variable.name.is_empty())
            .take(10)
            .map(|variable| excerpt(&variable.name))
            .collect();
        let names: Vec<_> = names.iter().map(String::as_str).collect();
        let others = if names.is_empty() { "nothing else".into() } else { list(&names, "and") };
        invalid(format!(
            "It has no variable {name}, but {others}. Save the one you mean as {name}."
        ))
    }
}

/// From a file of any kind. `name` picks among several variables.
pub fn read_array(bytes: &[u8], name: &str, wanted: Wanted, options: Options) -> Read<Parsed> {
    if let Some(mut bundle) = Bundle::open(bytes)? {
        return bundle.take(name, wanted);
    }
    if bytes.starts_with(npy::MAGIC) {
        return npy::read(&mut &*bytes);
    }
    let text = text::decode(bytes);
    match text.trim_start() {
        "" => Err(unreadable("It is empty.")),
        start if is_binary(start) => Err(unreadable(
            "It is neither UTF-8 text nor .npy, .npz or .mat. From R, use write.csv and not saveRDS.",
        )),
        start if start.starts_with(['[', '{']) => json::read(start),
        start if market::is_market(start) => market::read(&text),
        _ => numbers::read(&text, wanted, options),
    }
}

fn is_binary(text: &str) -> bool {
    text.contains('\0')
}
