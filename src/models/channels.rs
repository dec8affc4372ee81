//! Tabulated scalar channels, shared by every cell with the same signal and ρ.
//!
//! A table costs as much as a hundred cells, and a tile meets each ρ only a few times, so
//! tables outlive their tile. One is a pure function of its key: keeping it changes no result.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use parking_lot::Mutex;

use super::{Cost, Request, Tile};
use crate::theory::channel::Channel;
use crate::theory::signal::{Prior, Signal};

/// Enough for an axis of 4096 densities with a named signal.
const MAX_BYTES: usize = 48 << 20;
const SURELY_KEPT: usize = 4096;
/// The most that a tile may spend on tables that nobody has made yet.
const COLD_TILE_MICROS: f64 = 200_000.0;

#[derive(Default)]
struct Kept {
    channels: HashMap<Vec<u64>, Arc<Channel>>,
    bytes: usize,
}

static KEPT: LazyLock<Mutex<Kept>> = LazyLock::new(Mutex::default);

impl Kept {
    fn insert(&mut self, key: Vec<u64>, channel: Arc<Channel>) {
        self.bytes += channel.bytes();
        self.channels.insert(key, channel);
        if self.bytes > MAX_BYTES {
            // Dropping an arbitrary quarter spares some of an axis that is too long; dropping
            // the oldest would spare none.
            let mut position = 0;
            self.channels.retain(|_, _| {
                position += 1;
                position % 4 != 0
            });
            self.bytes = self.channels.values().map(|channel| channel.bytes()).sum();
        }
    }
}

/// From ρ to its channel, or to `None` if that did not converge or the tile has been stopped.
pub fn channels(tile: &Tile) -> impl Fn(f64) -> Option<Arc<Channel>> {
    let signal = tile.request.signal();
    move |rho| {
        tile.stop.check().ok()?;
        channel(&signal, rho)
    }
}

pub fn channel(signal: &Signal, rho: f64) -> Option<Arc<Channel>> {
    let numbers =
        signal.components().iter().flat_map(|part| [part.weight, part.mean, part.variance]);
    let key: Vec<_> = numbers.chain([rho]).map(f64::to_bits).collect();
    if let Some(channel) = KEPT.lock().channels.get(&key) {
        return Some(channel.clone());
    }
    let channel = Arc::new(Channel::new(Prior::new(signal, rho))?);
    KEPT.lock().insert(key, channel.clone());
    Some(channel)
}

/// The cost of a model whose cells take this long once they have their channel.
pub fn cost(request: &Request, cell_micros: f64) -> Cost {
    let signal = request.signal();
    let parts = signal.components().len() as f64 + 1.0;
    let table = if signal == Signal::gaussian() { 500.0 } else { 300.0 * parts * parts };
    let densities = request.count("rho") * request.count("k_over_m");
    let is_reused = request.has("rho") && densities <= SURELY_KEPT;
    let tables = densities * if is_reused { 1 } else { request.count("alpha") };
    let cells = request.layout().cells();
    let mut cost = Cost::micros(cell_micros + table * tables as f64 / cells as f64);
    let affordable = (COLD_TILE_MICROS / table) as usize;
    if tables > affordable {
        let run = cells / (densities * request.count("alpha"));
        cost.tile_cells = cost.tile_cells.min(run * affordable.max(1));
    }
    cost
}
