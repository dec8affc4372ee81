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
    pub main: Main,
}

pub enum Main {
    Vector(Vec<f64>),
    /// By rows of this width.
    Matrix(Vec<f64>, usize),
    /// With the nodes' names.
    Labels(Vec<Box<str>>, Vec<u32>),
    Magnetisations(Vec<Box<str>>, Vec<f64>),
}

pub(super) fn members(object: Value) -> Map<String, Value> {
    if let Value::Object(members) = object { members } else { Map::new() }
}

fn spell(value: &f64) -> String {
    zmij::Buffer::new().format(*value).into()
}

/// A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
fn name_cell(name: &str) -> String {
    let is_formula = name.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
        || name.starts_with(['\t', '\r']);
    let guard = if is_formula && name.parse::<i64>().is_err() { "'" } else { "" };
    // A spreadsheet may split at semicolons or tabs too.
    match name.contains([',', ';', '\t', '"', '\r', '\n']) {
        true => format!("\"{guard}{}\"", name.replace('"', "\"\"")),
        false => format!("{guard}{name}"),
    }
}

impl Main {
    fn csv(&self) -> String {
        let named = |heading: &str, names: &[Box<str>], cells: &mut dyn Iterator<Item = String>| {
            let rows =
                names.iter().zip(cells).map(|(name, cell)| format!("{},{cell}\n", name_cell(name)));
            [format!("node,{heading}\n")].into_iter().chain(rows).collect()
        };
        let bare = |values: &[f64], width| {
            values
                .chunks(width)
                .map(|row| row.iter().map(spell).collect::<Vec<_>>().join(",") + "\n")
                .collect()
        };
        match self {
            Self::Vector(values) => bare(values, 1),
            Self::Matrix(values, width) => bare(values, *width),
            Self::Labels(names, labels) => {
                named("group", names, &mut labels.iter().map(u32::to_string))
            }
            Self::Magnetisations(names, values) => {
                named("magnetization", names, &mut values.iter().map(spell))
            }
        }
    }

    fn npy(&self) -> Vec<u8> {
        let doubles = |values: &[f64], shape: &[usize]| {
            npy_header("<f8", shape)
                .into_iter()
                .chain(values.iter().flat_map(|value| value.to_le_bytes()))
                .collect()
        };
        match self {
            Self::Vector(values) | Self::Magnetisations(_, values) => {
                doubles(values, &[values.len()])
            }
            Self::Matrix(values, width) => doubles(values, &[values.len() / width, *width]),
            Self::Labels(_, labels) => npy_header("<i8", &[labels.len()])
                .into_iter()
                .chain(labels.iter().flat_map(|&label| i64::from(label).to_le_bytes()))
                .collect(),
        }
    }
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
            Encoding::Csv => main.csv().into(),
            Encoding::Npy => main.npy(),
        }
    }
}
