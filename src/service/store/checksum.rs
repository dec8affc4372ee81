//! Checksums of what a result is made from. SQLite has none, and returns whatever the disk holds.

use rusqlite::{Result, Transaction, params};

/// It covers the column's place too, so that one cannot pass for another.
pub fn of_column(grid: i64, tile: i64, field: i64, bytes: &[u8]) -> [u8; 4] {
    let mut hasher = crc32fast::Hasher::new();
    [grid, tile, field].iter().for_each(|number| hasher.update(&number.to_le_bytes()));
    hasher.update(bytes);
    hasher.finalize().to_le_bytes()
}

pub fn of_grid(params: &[u8], layout: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(params);
    hasher.update(layout);
    hasher.finalize()
}

/// For a store from before there were any. It reads every column, and rewrites none.
pub fn add_to_all(store: &Transaction) -> Result<()> {
    let ids = |table: &str| -> Result<Vec<i64>> {
        store
            .prepare(&format!("SELECT id FROM {table}"))?
            .query_map([], |row| row.get(0))?
            .collect()
    };
    for id in ids("grids")? {
        let sum =
            store.query_one("SELECT params, layout FROM grids WHERE id = ?", [id], |row| {
                Ok(of_grid(row.get_ref(0)?.as_bytes()?, row.get_ref(1)?.as_bytes()?))
            })?;
        store.execute("UPDATE grids SET checksum = ? WHERE id = ?", params![sum, id])?;
    }
    let mut columns = store.prepare(
        "SELECT grid, position, field, bytes FROM tiles JOIN columns ON columns.tile = tiles.id
         WHERE id = ? ORDER BY field",
    )?;
    for id in ids("tiles")? {
        let sums = columns.query_map([id], |row| {
            Ok(of_column(row.get(0)?, row.get(1)?, row.get(2)?, row.get_ref(3)?.as_bytes()?))
        })?;
        let sums = sums.collect::<Result<Vec<_>>>()?.concat();
        store.execute("UPDATE tiles SET checksums = ? WHERE id = ?", params![sums, id])?;
    }
    Ok(())
}
