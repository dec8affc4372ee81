//! What a user may ask of a result: its format, its fields and, for a picture, its view.

use super::Header;
use crate::grid::Layout;
use crate::input::{Input, Pairs, RESULT_OPTIONS, choose, reread_request};
use crate::models::{Catalogue, Reason, Refusal};
use crate::plot::View;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Json,
    Csv,
    Npz,
    Png,
    Svg,
}

impl Format {
    pub const ALL: [Self; 5] = [Self::Json, Self::Csv, Self::Npz, Self::Png, Self::Svg];

    /// Also the file extension.
    pub fn name(self) -> &'static str {
        match self {
            Self::Json => "json",
            Self::Csv => "csv",
            Self::Npz => "npz",
            Self::Png => "png",
            Self::Svg => "svg",
        }
    }

    pub fn media_type(self) -> &'static str {
        match self {
            Self::Json => "application/json",
            Self::Csv => "text/csv; charset=utf-8",
            Self::Npz => "application/zip",
            Self::Png => "image/png",
            Self::Svg => "image/svg+xml",
        }
    }

    pub fn is_picture(self) -> bool {
        matches!(self, Self::Png | Self::Svg)
    }
}

pub struct Options {
    pub format: Format,
    /// Indices into the layout's fields, in the order asked for.
    pub fields: Vec<usize>,
    pub partial: bool,
    /// Exactly if the format is a picture's.
    pub view: Option<View>,
}

impl Options {
    pub const NAMES: &[&str] = RESULT_OPTIONS;

    pub fn read(mut pairs: Pairs, header: &Header, catalogue: Catalogue) -> Result<Self, Refusal> {
        let asked = pairs
            .take("format")
            .map(|name| choose("format", name.text(), &Format::ALL.map(Format::name)));
        Self::read_for(Format::ALL[asked.unwrap_or(Ok(0))?], pairs, header, catalogue)
    }

    pub fn read_for(
        format: Format,
        mut pairs: Pairs,
        header: &Header,
        catalogue: Catalogue,
    ) -> Result<Self, Refusal> {
        pairs.allow_only(Self::NAMES, "A result's query")?;
        let layout = &header.layout;
        let partial = pairs.take("partial").map_or(Ok(false), |flag| flag.flag("partial"))?;
        let asked = pairs.take("fields").map(|names| read_fields(&names, layout, partial));
        if format.is_picture() {
            let request = reread_request(catalogue, &header.model, &header.params)?;
            let view = View::read(pairs, asked.transpose()?, request, layout.clone())?;
            return Ok(Self { format, fields: view.fields(), partial, view: Some(view) });
        }
        if let Some(name) = pairs.names().next() {
            let detail =
                format!("{name} is for pictures. Set format to png or svg, or leave it out.");
            return Err(Refusal::new(Reason::ConflictingParameters, name, detail));
        }
        let fields = asked.unwrap_or_else(|| Ok((0..layout.fields.len()).collect()))?;
        Ok(Self { format, fields, partial, view: None })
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
