//! Tables of mmse(v), shared by every cell with the same signal and ρ.
//!
//! A table costs as much as a hundred cells, and a tile meets each ρ only a few times, so
//! tables outlive their tile. One is a pure function of its key: keeping it changes no result.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use parking_lot::Mutex;

use crate::denoiser::signal::{Prior, Signal};
use crate::theory::mmse::MmseTable;

/// Enough for an axis of 4096 densities with a named signal.
const MAX_BYTES: usize = 48 << 20;

#[derive(Default)]
struct Kept {
    tables: HashMap<Vec<u64>, Arc<MmseTable>>,
    bytes: usize,
}

static KEPT: LazyLock<Mutex<Kept>> = LazyLock::new(Mutex::default);

impl Kept {
    fn insert(&mut self, key: Vec<u64>, table: Arc<MmseTable>) {
        self.bytes += table.bytes();
        self.tables.insert(key, table);
        if self.bytes > MAX_BYTES {
            // Dropping an arbitrary quarter spares some of an axis that is too long; dropping
            // the oldest would spare none.
            let mut position = 0;
            self.tables.retain(|_, _| {
                position += 1;
                position % 4 != 0
            });
            self.bytes = self.tables.values().map(|table| table.bytes()).sum();
        }
    }
}

/// `None` means "not converged".
pub fn table(signal: &Signal, rho: f64) -> Option<Arc<MmseTable>> {
    let numbers =
        signal.components().iter().flat_map(|part| [part.weight, part.mean, part.variance]);
    let key = numbers.chain([rho]).map(f64::to_bits).collect();
    kept_or(key, || MmseTable::new(Prior::new(signal, rho)))
}

/// [`MmseTable::complex`]. No real signal has a key so short.
pub fn complex_table(rho: f64) -> Option<Arc<MmseTable>> {
    kept_or(vec![rho.to_bits()], || MmseTable::complex(rho))
}

fn kept_or(key: Vec<u64>, make: impl FnOnce() -> Option<MmseTable>) -> Option<Arc<MmseTable>> {
    if let Some(table) = KEPT.lock().tables.get(&key) {
        return Some(table.clone());
    }
    let table = Arc::new(make()?);
    KEPT.lock().insert(key, table.clone());
    Some(table)
}
