//! A tool's result, and the three ways to write it.

use serde_json::{Map, Value};

use crate::files::npy_header;
use crate::input::{Pairs, choose};
use crate::models::Refusal;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Json,
    Csv,
    Npy,
}

impl Encoding {
    /// In the order in which a job stores them.
    pub const ALL: [Self; 3] = [Self::Json, Self::Csv, Self::Npy];

    /// Also the file extension.
    pub fn name(self) -> &'static str {
        ["json", "csv", "npy"][self as usize]
    }

    pub fn media_type(self) -> &'static str {
        ["application/json", "text/csv; charset=utf-8", "application/octet-stream"][self as usize]
    }

    /// The one that `pairs` ask for, or JSON.
    pub fn take(pairs: &mut Pairs) -> Result<Self, Refusal> {
        let asked = pairs
            .take("format")
            .map(|name| choose("format", name.text(), &Self::ALL.map(Self::name)));
        Ok(Self::ALL[asked.unwrap_or(Ok(0))?])
    }
}

pub struct Report {
    pub algorithm: &'static str,
    pub converged: bool,
    pub iterations: usize,
    pub notes: Vec<String>,
    /// What it all comes to, for a person at a terminal.
    pub headline: String,
    /// The rest of the JSON, long arrays last.
    pub fields: Map<String, Value>,
    /// All that CSV and NPY hold.
    pub main: Vec<f64>,
}

impl Report {
    pub fn encode(&self, encoding: Encoding) -> Vec<u8> {
        #[derive(serde::Serialize)]
        struct Json<'a> {
            algorithm: &'a str,
            converged: bool,
            iterations: usize,
            notes: &'a [String],
            #[serde(flatten)]
            fields: &'a Map<String, Value>,
        }

        let Self { algorithm, converged, iterations, ref notes, ref fields, ref main, .. } = *self;
        match encoding {
            Encoding::Json => {
                let mut json =
                    serde_json::to_vec(&Json { algorithm, converged, iterations, notes, fields })
                        .expect("plain JSON");
                json.push(b'\n');
                json
            }
            Encoding::Csv => main
                .iter()
                .flat_map(|&value| [zmij::Buffer::new().format(value).as_bytes(), b"\n"].concat())
                .collect(),
            Encoding::Npy => npy_header("<f8", &[main.len()])
                .into_iter()
                .chain(main.iter().flat_map(|value| value.to_le_bytes()))
                .collect(),
        }
    }
}
