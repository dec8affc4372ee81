//! What a request is estimated to cost. It sizes tiles, and decides what is worth waiting for.

use std::time::Duration;

/// Long enough to hide a tile's overhead, short enough that nobody waits for a turn.
const TILE_MICROS: f64 = 20_000.0;
/// Keeps a tile of cheap cells at about a megabyte.
const MAX_TILE_CELLS: usize = 16_384;

#[derive(Clone, Copy)]
pub struct Cost {
    /// On one core, with a cell's share of any work that it has in common with others.
    pub per_cell: Duration,
    pub tile_cells: usize,
}

impl Cost {
    pub fn micros(per_cell: f64) -> Self {
        let tile_cells = ((TILE_MICROS / per_cell) as usize).clamp(1, MAX_TILE_CELLS);
        Self { per_cell: Duration::from_secs_f64(per_cell / 1e6), tile_cells }
    }
}
