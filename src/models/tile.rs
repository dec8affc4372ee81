//! Evaluating one tile: a pure function of the request and the tile's index.

use std::ops::Range;

use super::{Halt, Request, Setting};
use crate::grid::{Columns, Spread, Stop, Stopped, Value};

/// What a model sees of the cells that it evaluates.
pub struct Tile<'a> {
    pub request: &'a Request,
    /// A cell that takes long polls this as it goes.
    pub stop: &'a Stop,
    cells: Range<usize>,
}

impl Tile<'_> {
    /// `function` of a numeric parameter in each cell. Cells with the same value share the call.
    pub fn map<T>(&self, name: &str, mut function: impl FnMut(f64) -> T) -> Spread<T> {
        match self.request.setting(name) {
            Some(&Setting::Number(number)) => return Spread::constant(function(number)),
            Some(&Setting::Integer(integer)) => return Spread::constant(function(integer as f64)),
            _ => {}
        }
        let layout = self.request.layout();
        let axis = layout.axes.iter().position(|axis| axis.name == name);
        layout.spread(
            axis.expect("a numeric parameter that was given"),
            self.cells.clone(),
            function,
        )
    }

    pub fn numbers(&self, name: &str) -> Spread<f64> {
        self.map(name, |number| number)
    }

    /// For a parameter that a request may leave out.
    pub fn optional(&self, name: &str) -> Spread<Option<f64>> {
        if self.request.has(name) { self.map(name, Some) } else { Spread::constant(None) }
    }

    /// Calls `cell` once for each cell in order, and stores what it returns.
    #[inline(always)]
    pub fn fill<const N: usize>(
        &self,
        columns: &mut Columns,
        mut cell: impl FnMut() -> Option<[Value; N]>,
    ) -> Result<(), Stopped> {
        self.in_batches(1, |_| columns.push(cell()))
    }

    /// Calls `batch` with counts of cells, each at most `size`, that add up to the tile.
    #[inline(always)]
    pub fn in_batches(&self, size: usize, mut batch: impl FnMut(usize)) -> Result<(), Stopped> {
        for start in self.cells.clone().step_by(size) {
            self.stop.check()?;
            batch(size.min(self.cells.end - start));
        }
        // A last cell that was cut short must not be kept as "not converged".
        self.stop.check()
    }
}

/// Remembers what was prepared for the cell before, which the next one usually shares.
pub struct Latest<K, T>(Option<(K, T)>);

impl<K: PartialEq, T> Latest<K, T> {
    pub const NONE: Self = Self(None);

    pub fn get(&mut self, key: K, prepare: impl FnOnce() -> T) -> &mut T {
        self.0.take_if(|(known, _)| *known != key);
        &mut self.0.get_or_insert_with(|| (key, prepare())).1
    }
}

impl Request {
    pub fn compute(&self, tile: usize, stop: &Stop) -> Result<Columns, Halt> {
        let cells = self.layout().cells_of(tile);
        let mut columns = Columns::with_capacity(&self.layout().fields, cells.len());
        let tile = Tile { request: self, stop, cells };
        Halt::catch(|| {
            (self.model.evaluate)(&tile, &mut columns).map_err(|Stopped| Halt::Stopped)
        })?;
        Ok(columns)
    }
}
