//! What a user may ask of a result: its format and its fields.

use crate::grid::Layout;
use crate::input::{Input, Pairs, RESULT_OPTIONS, choose};
use crate::models::{Reason, Refusal};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Json,
    Csv,
    Npz,
}

impl Format {
    pub const ALL: [Self; 3] = [Self::Json, Self::Csv, Self::Npz];

    /// Also the file extension.
    pub fn name(self) -> &'static str {
        match self {
            Self::Json => "json",
            Self::Csv => "csv",
            Self::Npz => "npz",
        }
    }

    pub fn media_type(self) -> &'static str {
        match self {
            Self::Json => "application/json",
            Self::Csv => "text/csv; charset=utf-8",
            Self::Npz => "application/zip",
        }
    }

    pub fn named(parameter: &str, name: &str) -> Result<Self, Refusal> {
        Ok(Self::ALL[choose(parameter, name, &Self::ALL.map(Self::name))?])
    }
}

pub struct Options {
    /// `None` if it was not given.
    pub format: Option<Format>,
    /// Indices into the layout's fields, in the order asked for.
    pub fields: Vec<usize>,
    pub partial: bool,
}

impl Options {
    pub const NAMES: &[&str] = RESULT_OPTIONS;

    pub fn read(mut pairs: Pairs, layout: &Layout) -> Result<Self, Refusal> {
        pairs.allow_only(Self::NAMES, "A result's query")?;
        let format = pairs.take("format").map(|name| Format::named("format", name.text()));
        let partial = pairs.take("partial").map_or(Ok(false), |flag| flag.flag("partial"))?;
        let fields = match pairs.take("fields") {
            Some(names) => read_fields(&names, layout, partial)?,
            None => (0..layout.fields.len()).collect(),
        };
        Ok(Self { format: format.transpose()?, fields, partial })
    }
}

fn read_fields(names: &Input, layout: &Layout, partial: bool) -> Result<Vec<usize>, Refusal> {
    let known: Vec<_> = layout.fields.iter().map(|field| field.name.as_str()).collect();
    let mut fields = Vec::new();
    // A partial result has `computed` whether or not it is asked for.
    for name in names.text().split(',').filter(|name| !(partial && name.trim() == "computed")) {
        if layout.axes.iter().any(|axis| axis.name == name.trim()) {
            let detail = format!(
                "{} is an axis, and axes are always included. Name only fields.",
                name.trim()
            );
            return Err(Refusal::new(Reason::InvalidValue, "fields", detail));
        }
        let field = choose("fields", name, &known)?;
        if fields.contains(&field) {
            let detail = format!("fields names {} twice. Name it once.", known[field]);
            return Err(Refusal::new(Reason::InvalidValue, "fields", detail));
        }
        fields.push(field);
    }
    Ok(fields)
}
