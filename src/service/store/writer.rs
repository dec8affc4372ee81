//! Changes to the store. Each is one short transaction, so that a cancel never waits long.

use std::time::{Duration, SystemTime};

use rusqlite::{Connection, OptionalExtension, Result, Transaction, TransactionBehavior, params};
use serde_json::json;
use sha2::{Digest, Sha256};

use super::rows::{self, SELECT_JOBS, to_millis};
use super::{NewTile, checksum, trials};
use crate::catalogue::find_tool;
use crate::service::job::{Failure, Inputs, Job, Keys};
use crate::write::Header;

const TILES_PER_SWEEP: u32 = 8;
const PAGES_PER_SHRINK: u32 = 128;
/// Enough for the service's own reads to end.
const CHECKPOINT_PATIENCE: Duration = Duration::from_millis(50);
/// rusqlite's own.
const USUAL_PATIENCE: Duration = Duration::from_secs(5);

pub struct Writer {
    connection: Connection,
    /// Whether SQLite's log may still hold pages of an upload that has been deleted.
    log_has_secrets: bool,
}

/// Equal for two requests exactly when their tiles are interchangeable and have one owner.
pub fn fingerprint(owner: &str, header: &Header) -> Vec<u8> {
    let Header { model, params, solver_version, layout } = header;
    let identity = (owner, model, params, solver_version, &layout.fields, layout.tile_cells);
    Sha256::digest(serde_json::to_vec(&identity).expect("plain JSON")).to_vec()
}

#[derive(Clone, Copy)]
pub(super) enum Survives {
    /// For work that is simply done again if it is lost.
    Crash,
    /// For whatever a user is promised. It also flushes all that came before.
    PowerLoss,
}

impl Writer {
    pub(super) fn new(connection: Connection) -> Self {
        Self { connection, log_has_secrets: true }
    }

    pub(super) fn transact<T>(
        &mut self,
        survives: Survives,
        work: impl FnOnce(&Transaction) -> Result<T>,
    ) -> Result<T> {
        let synchronous = match survives {
            Survives::Crash => "NORMAL",
            Survives::PowerLoss => "FULL",
        };
        self.connection.pragma_update(None, "synchronous", synchronous)?;
        // Zeroing whole pages doubles what deleting a large grid writes, and grids are no secret.
        let zeroing = if self.log_has_secrets { "ON" } else { "FAST" };
        self.connection.pragma_update(None, "secure_delete", zeroing)?;
        // Taking the lock first lets SQLite wait for it, should an outside tool hold it.
        let transaction =
            self.connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let value = work(&transaction)?;
        transaction.commit()?;
        Ok(value)
    }

    /// A queued job, which starts with the tiles that earlier jobs left of the same grid.
    pub fn create_job(
        &mut self,
        id: &str,
        owner: &str,
        header: &Header,
        fingerprint: &[u8],
        inputs: Option<Inputs>,
        series: Option<i64>,
    ) -> Result<Job> {
        let Header { model, params, solver_version, layout } = header;
        let cells = layout.cells() as i64;
        let width =
            inputs.map_or(layout.bytes_per_cell() as i64, |inputs| inputs.result_bytes as i64);
        let (bytes, memory) =
            inputs.map(|inputs| (inputs.bytes as i64, inputs.memory as i64)).unzip();
        let layout = serde_json::to_string(layout).expect("plain JSON");
        let sum = checksum::of_grid(params.get().as_bytes(), layout.as_bytes());
        self.transact(Survives::PowerLoss, |transaction| {
            transaction.execute(
                "INSERT INTO grids
                     (fingerprint, owner, model, solver_version, cells, bytes_per_cell, params, layout, checksum, series)
                 VALUES (?, ?, ?, ?, ?, ?, ?, ?8, ?9, ?10)
                 ON CONFLICT (fingerprint) DO UPDATE
                 SET params = ?7, layout = ?8, checksum = ?9, series = ?10",
                params![fingerprint, owner, model, solver_version, cells, width, params.get(), layout, sum, series],
            )?;
            transaction.execute(
                "INSERT INTO jobs (id, grid, state, done, unconverged, created_at, input_bytes, memory)
                 SELECT ?, grids.id, 'queued', ifnull(sum(tiles.cells), 0), ifnull(sum(unconverged), 0), ?, ?, ?
                 FROM grids LEFT JOIN tiles ON tiles.grid = grids.id WHERE fingerprint = ?",
                params![id, to_millis(SystemTime::now()), bytes, memory, fingerprint],
            )?;
            let sql = format!("{SELECT_JOBS} WHERE number = last_insert_rowid()");
            transaction.query_one(&sql, [], rows::job)
        })
    }

    /// Stores a tile together with `job`, whose progress already counts it.
    pub fn add_tile(&mut self, job: &Job, tile: &NewTile) -> Result<()> {
        let survives = if job.state.has_ended() { Survives::PowerLoss } else { Survives::Crash };
        let [position, cells, unconverged, saved] =
            [tile.position, tile.cells, tile.columns.unconverged, tile.saved_bytes()]
                .map(|count| count as i64);
        let Keys { grid, job: number, .. } = job.keys;
        let sum =
            |(field, bytes): (i64, &Vec<u8>)| checksum::of_column(grid, position, field, bytes);
        let sums: Vec<u8> = (0..).zip(&tile.columns.bytes).flat_map(sum).collect();
        self.transact(survives, |transaction| {
            let id = transaction
                .prepare_cached(
                    "INSERT INTO tiles (grid, job, position, cells, unconverged, checksums, saved_bytes)
                     VALUES (?, ?, ?, ?, ?, ?, ?)",
                )?
                .insert(params![grid, number, position, cells, unconverged, sums, saved])?;
            let mut insert = transaction
                .prepare_cached("INSERT INTO columns (tile, field, bytes, is_packed) VALUES (?, ?, ?, ?)")?;
            for (field, (bytes, is_packed)) in (0i64..).zip(tile.stored()) {
                insert.execute(params![id, field, bytes, is_packed])?;
            }
            update(transaction, job)
        })
    }

    pub fn save(&mut self, job: &Job) -> Result<()> {
        self.transact(Survives::PowerLoss, |transaction| update(transaction, job))
    }

    /// Deletes one of the pieces that an unfinished upload has left of its result. Returns whether there was one.
    pub fn drop_a_piece(&mut self, keys: Keys) -> Result<bool> {
        let sql = "SELECT id FROM tiles WHERE grid = ? AND position > 0 LIMIT 1";
        let piece = self.connection.query_one(sql, [keys.grid], |row| row.get(0));
        let Some(piece): Option<i64> = piece.optional()? else { return Ok(false) };
        self.log_has_secrets = true;
        self.transact(Survives::Crash, |transaction| {
            transaction.execute("DELETE FROM tiles WHERE id = ?", [piece]).map(|_| true)
        })
    }

    /// Takes damaged tiles out of their grid, and fails the jobs that had succeeded with them or
    /// are the one that found them. Their pages are left alone, since following those may fail.
    pub fn give_up_tiles(&mut self, keys: Keys, tiles: &[usize], failure: &Failure) -> Result<()> {
        self.transact(Survives::PowerLoss, |transaction| {
            for &tile in tiles {
                let place = [keys.grid, tile as i64];
                transaction.execute(
                    "UPDATE jobs SET done = done - tiles.cells, unconverged = jobs.unconverged - tiles.unconverged
                     FROM tiles WHERE tiles.grid = ?1 AND position = ?2 AND jobs.grid = ?1 AND number >= tiles.job",
                    place,
                )?;
                transaction.execute(
                    "UPDATE tiles SET position = -id, cells = 0, unconverged = 0, saved_bytes = 0
                     WHERE grid = ? AND position = ?",
                    place,
                )?;
            }
            transaction.execute(
                "UPDATE jobs SET state = 'failed', error = ?3 WHERE grid = ?1 AND state = 'succeeded'
                     AND (number = ?2 OR done < (SELECT cells FROM grids WHERE id = ?1))",
                params![keys.grid, keys.job, json!(failure).to_string()],
            )?;
            Ok(())
        })
    }

    /// Its tiles are left for `sweep`.
    pub fn delete_job(&mut self, job: &Job) -> Result<()> {
        self.transact(Survives::PowerLoss, |transaction| {
            if transaction.execute("DELETE FROM jobs WHERE number = ?", [job.keys.job])? > 0 {
                transaction
                    .execute("INSERT OR IGNORE INTO sweepings VALUES (?)", [job.keys.grid])?;
            }
            Ok(())
        })
    }

    /// Deletes a few of the tiles and trials that no job owns, of one grid or of any. Returns whether to call it again.
    pub fn sweep(&mut self, only: Option<i64>) -> Result<bool> {
        let sql = "SELECT grid, model FROM sweepings JOIN grids ON grids.id = grid
                   WHERE grid = ifnull(?, grid) LIMIT 1";
        let next = self.connection.query_one(sql, [only], |row| Ok((row.get(0)?, row.get(1)?)));
        let Some((grid, model)): Option<(i64, String)> = next.optional()? else { return Ok(false) };
        self.log_has_secrets |= find_tool(&model).is_some();
        self.transact(Survives::Crash, |transaction| {
            let deleted = transaction.execute(
                "DELETE FROM tiles WHERE id IN (
                     SELECT id FROM tiles
                     WHERE grid = ?1 AND job > (SELECT ifnull(max(number), 0) FROM jobs WHERE grid = ?1)
                     LIMIT ?2)",
                params![grid, TILES_PER_SWEEP],
            )?;
            if deleted + trials::sweep(transaction, grid)? == 0 {
                trials::hand_over(transaction, grid)?;
                transaction.execute("DELETE FROM sweepings WHERE grid = ?", [grid])?;
                transaction.execute(
                    "DELETE FROM grids WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM jobs WHERE grid = ?1)",
                    [grid],
                )?;
            }
            Ok(true)
        })
    }

    /// If an outside tool is reading the store, it is left for the next call.
    pub fn empty_log_of_secrets(&mut self) -> Result<()> {
        if self.log_has_secrets {
            self.connection.busy_timeout(CHECKPOINT_PATIENCE)?;
            let was_busy =
                self.connection.query_one("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0));
            self.connection.busy_timeout(USUAL_PATIENCE)?;
            self.log_has_secrets = was_busy?;
        }
        Ok(())
    }

    /// Gives a few free pages back to the file system. Returns whether to call it again.
    pub fn shrink(&mut self) -> Result<bool> {
        let before = self.free_pages()?;
        if before == 0 {
            return Ok(false);
        }
        self.transact(Survives::Crash, |transaction| {
            transaction.pragma(None, "incremental_vacuum", PAGES_PER_SHRINK, |_| Ok(()))
        })?;
        let left = self.free_pages()?;
        if left == 0 {
            // The file gets shorter only at a checkpoint.
            self.checkpoint()?;
        }
        // A store that was restored from a dump cannot shrink, and reuses its pages instead.
        Ok(0 < left && left < before)
    }

    /// It keeps the log's own space, which is what lets a job be cancelled or deleted on a full disk.
    pub fn checkpoint(&mut self) -> Result<()> {
        self.connection.pragma(None, "wal_checkpoint", "PASSIVE", |_| Ok(()))
    }

    fn free_pages(&self) -> Result<u32> {
        self.connection.pragma_query_value(None, "freelist_count", |row| row.get(0))
    }
}

fn update(transaction: &Transaction, job: &Job) -> Result<()> {
    let sql =
        "UPDATE jobs SET state = ?, done = ?, unconverged = ?, started_at = ?, finished_at = ?,
               error = ? WHERE number = ?";
    transaction.prepare_cached(sql)?.execute(params![
        job.state.name(),
        job.progress.done as i64,
        job.progress.unconverged as i64,
        job.started_at.map(to_millis),
        job.finished_at.map(to_millis),
        job.error.as_ref().map(|error| json!(error).to_string()),
        job.keys.job,
    ])?;
    Ok(())
}
