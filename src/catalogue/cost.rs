//! What a request is estimated to cost. It sizes tiles, and refuses early what is not worth
//! waiting for. Fairness does not rest on it.

use std::time::Duration;

/// Long enough to hide a tile's overhead, short enough that a crash loses little.
const TILE_MICROS: f64 = 20_000.0;
/// Keeps a tile of cheap cells at about a megabyte.
const MAX_TILE_CELLS: usize = 16_384;

#[derive(Clone, Copy)]
pub struct Cost {
    /// On one core, with a cell's share of any work that it has in common with others.
    pub per_cell: Duration,
    pub tile_cells: usize,
    /// Above 1 only if a tile is one cell, whose trials are then split into this many turns.
    pub pieces: usize,
    /// The bytes that a turn holds while it runs.
    pub memory: u64,
}

impl Cost {
    pub fn micros(per_cell: f64) -> Self {
        let tile_cells = ((TILE_MICROS / per_cell) as usize).clamp(1, MAX_TILE_CELLS);
        Self { per_cell: Duration::from_secs_f64(per_cell / 1e6), tile_cells, pieces: 1, memory: 0 }
    }

    pub fn of_trials(trials: usize, trial_micros: f64, memory: u64) -> Self {
        let per_cell = trials as f64 * trial_micros;
        let pieces = ((per_cell / TILE_MICROS / 2.0) as usize).clamp(1, trials);
        Self { pieces, memory, ..Self::micros(per_cell) }
    }
}
