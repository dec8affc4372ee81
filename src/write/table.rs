//! A grid's result as the encoders see it: chosen fields, with every cell filled.

use std::io;
use std::sync::Arc;

use serde_json::value::RawValue;

use super::Options;
use crate::catalogue::Request;
use crate::grid::{Field, Kind, Layout, Stop, TileSource, Value};

/// Everything about a result but its values.
#[derive(Clone, Debug)]
pub struct Header {
    pub model: String,
    pub params: Arc<RawValue>,
    pub solver_version: u32,
    pub layout: Layout,
}

impl From<&Request> for Header {
    fn from(request: &Request) -> Self {
        Self {
            model: request.model.name.to_owned(),
            params: request.params().clone(),
            solver_version: request.model.solver_version,
            layout: request.layout().clone(),
        }
    }
}

pub struct Table {
    pub header: Header,
    pub fields: Vec<Field>,
    /// Where each of `fields` is in the layout; `computed` is not there.
    stored_at: Vec<usize>,
    source: Arc<dyn TileSource>,
}

impl Table {
    pub fn new(header: Header, source: Arc<dyn TileSource>, options: &Options) -> Self {
        let chosen = options.fields.iter().map(|&field| header.layout.fields[field].clone());
        let computed = options.partial.then(|| Field { name: "computed".into(), kind: Kind::Flag });
        let fields = chosen.chain(computed).collect();
        Self { header, fields, stored_at: options.fields.clone(), source }
    }

    pub fn layout(&self) -> &Layout {
        &self.header.layout
    }

    pub fn is_complete(&self) -> bool {
        (0..self.layout().tiles()).all(|tile| self.source.has_tile(tile))
    }

    /// One of `fields` in one tile; undefined throughout if the tile is not computed.
    pub fn column(&self, tile: usize, field: usize) -> io::Result<Vec<u8>> {
        let cells = self.layout().cells_of(tile).len();
        let Some(&stored) = self.stored_at.get(field) else {
            return Ok(Value::Flag(self.source.has_tile(tile)).repeated(cells));
        };
        let undefined = || self.fields[field].kind.undefined().repeated(cells);
        Ok(self.stored_column(tile, stored)?.unwrap_or_else(undefined))
    }

    /// One of the layout's fields in one tile, if that is computed.
    pub fn stored_column(&self, tile: usize, field: usize) -> io::Result<Option<Vec<u8>>> {
        Stop::of_this_thread(Stop::check).map_err(|_| io::Error::other("it was stopped"))?;
        if !self.source.has_tile(tile) {
            return Ok(None);
        }
        let (column, layout) = (self.source.column(tile, field)?, self.layout());
        if column.len() != layout.cells_of(tile).len() * layout.fields[field].kind.width() {
            return Err(io::Error::other(format!("tile {tile} is damaged: it has the wrong size")));
        }
        Ok(Some(column))
    }
}
