//! Questions to the store.

use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow;
use std::time::SystemTime;

use rusqlite::ErrorCode::DatabaseCorrupt;
use rusqlite::{Connection, OptionalExtension, Params, Result, params};

use super::rows::{self, Json, SELECT_JOBS, to_millis};
use super::{checksum, packing};
use crate::grid::Layout;
use crate::service::job::Keys;
use crate::service::{Filter, Job, State, StoreError};

/// What packing has saved of a grid's cells. A job that is gone may have left tiles to be swept.
const SAVED_BYTES: &str = "(SELECT ifnull(sum(saved_bytes), 0) FROM tiles
    WHERE tiles.grid = grids.id AND job <= (SELECT max(number) FROM jobs WHERE jobs.grid = grids.id))";

pub struct Reader(pub(super) Connection);

impl Reader {
    fn jobs(&self, condition: &str, params: impl Params) -> Result<Vec<Job>> {
        let mut statement = self.0.prepare_cached(&format!("{SELECT_JOBS} WHERE {condition}"))?;
        statement.query_map(params, rows::job)?.collect()
    }

    pub fn job(&self, id: &str) -> Result<Option<Job>> {
        Ok(self.jobs("jobs.id = ?", [id])?.pop())
    }

    pub fn latest_job(&self, fingerprint: &[u8]) -> Result<Option<Job>> {
        Ok(self.jobs("fingerprint = ? ORDER BY number DESC LIMIT 1", [fingerprint])?.pop())
    }

    /// Newest first.
    pub fn unfinished_jobs(&self) -> Result<Vec<Job>> {
        self.jobs("finished_at IS NULL ORDER BY number DESC", [])
    }

    pub fn jobs_ended_before(&self, time: SystemTime) -> Result<Vec<Job>> {
        self.jobs("finished_at < ? LIMIT 100", [to_millis(time)])
    }

    /// The jobs of the three grids that take most, `owner`'s own first. A grid's newest job leads.
    pub fn largest_jobs(&self, owner: &str) -> Result<Vec<Job>> {
        let condition = format!(
            "number IN (SELECT max(number) FROM jobs GROUP BY grid)
            AND (input_bytes IS NULL OR owner = ?1)
            ORDER BY owner = ?1 DESC,
                iif(finished_at IS NULL, cells, done) * bytes_per_cell - {SAVED_BYTES}
                    + trial_bytes + ifnull(input_bytes, 0) DESC
            LIMIT 3"
        );
        let sharers = |newest: &Job| self.jobs("grid = ? ORDER BY number DESC", [newest.keys.grid]);
        Ok(self
            .jobs(&condition, [owner])?
            .iter()
            .map(sharers)
            .collect::<Result<Vec<_>>>()?
            .concat())
    }

    /// Visits jobs newest first. Unfinished ones pass any `state`, which may have moved on.
    pub fn scan(
        &self,
        filter: &Filter,
        mut visit: impl FnMut(Job) -> ControlFlow<()>,
    ) -> Result<()> {
        let mut statement = self.0.prepare_cached(&format!(
            "{SELECT_JOBS} WHERE jobs.id < ?1
                AND (?2 IS NULL OR state = ?2 OR finished_at IS NULL)
                AND (?3 IS NULL OR model = ?3) AND (?4 IS NULL OR owner = ?4)
                AND (?5 IS NULL OR owner = ?5 OR input_bytes IS NULL)
             ORDER BY jobs.id DESC"
        ))?;
        // "~" sorts after every id.
        let after = filter.after.as_deref().unwrap_or("~");
        let params = params![
            after,
            filter.state.map(State::name),
            filter.model,
            filter.owner,
            filter.viewer
        ];
        for job in statement.query_map(params, rows::job)? {
            if visit(job?).is_break() {
                break;
            }
        }
        Ok(())
    }

    pub fn layout(&self, keys: Keys) -> Result<Option<Layout>, StoreError> {
        let mut statement =
            self.0.prepare_cached("SELECT params, layout, checksum FROM grids WHERE id = ?")?;
        checked(statement.query_one([keys.grid], |row| {
            let sum = checksum::of_grid(row.get_ref(0)?.as_bytes()?, row.get_ref(1)?.as_bytes()?);
            Ok((row.get::<_, Json<_>>(1)?.0, sum == row.get::<_, u32>(2)?))
        }))
    }

    /// The positions of the tiles that a job owns.
    pub fn tiles(&self, keys: Keys) -> Result<HashSet<usize>> {
        let sql = "SELECT position FROM tiles WHERE grid = ? AND job <= ? AND position >= 0";
        let mut statement = self.0.prepare_cached(sql)?;
        statement
            .query_map([keys.grid, keys.job], |row| Ok(row.get::<_, u32>(0)? as usize))?
            .collect()
    }

    pub fn column(
        &self,
        keys: Keys,
        tile: usize,
        field: usize,
    ) -> Result<Option<Vec<u8>>, StoreError> {
        let mut statement = self.0.prepare_cached(
            "SELECT bytes, checksums, is_packed, cells
             FROM tiles LEFT JOIN columns ON tile = tiles.id AND field = ?3
             WHERE grid = ?1 AND position = ?2",
        )?;
        let place = [keys.grid, tile as i64, field as i64];
        checked(statement.query_one(place, |row| {
            let stored = row.get_ref(0)?.as_blob()?;
            let bytes = match row.get(2)? {
                // What cannot be unpacked then fails its checksum.
                true => packing::unpack(stored, row.get::<_, u32>(3)? as usize).unwrap_or_default(),
                false => stored.to_vec(),
            };
            let sum = checksum::of_column(place[0], place[1], place[2], &bytes);
            Ok((bytes, row.get_ref(1)?.as_blob()?.as_chunks().0.get(field) == Some(&sum)))
        }))
    }

    /// Of cells, trials and uploaded files. `bytes_used` also counts SQLite's own overhead.
    pub fn bytes_by_owner(&self) -> Result<HashMap<String, u64>> {
        let mut statement = self.0.prepare_cached(&format!(
            "SELECT owner, sum(done * bytes_per_cell - {SAVED_BYTES} + trial_bytes + inputs
                 + octet_length(params) + octet_length(layout))
             FROM grids JOIN (
                 SELECT grid, max(done) AS done, ifnull(sum(input_bytes), 0) AS inputs
                 FROM jobs GROUP BY grid
             ) ON grid = grids.id GROUP BY owner",
        ))?;
        statement.query_map([], |row| Ok((row.get(0)?, row.get::<_, i64>(1)? as u64)))?.collect()
    }

    pub fn saved_bytes(&self, keys: Keys) -> Result<u64> {
        let sql = format!("SELECT ifnull(sum({SAVED_BYTES}), 0) FROM grids WHERE id = ?");
        self.0.query_one(&sql, [keys.grid], |row| Ok(row.get::<_, i64>(0)? as u64))
    }

    pub fn bytes_used(&self) -> Result<u64> {
        let sql = "SELECT (page_count - freelist_count) * page_size
                       + (SELECT ifnull(sum(input_bytes), 0) FROM jobs WHERE input_bytes IS NOT NULL)
                   FROM pragma_page_count, pragma_freelist_count, pragma_page_size";
        self.0.prepare_cached(sql)?.query_one([], |row| Ok(row.get::<_, i64>(0)? as u64))
    }
}

/// `found` is a value and whether it matches its checksum. Damage may also break the row itself.
fn checked<T>(found: Result<(T, bool)>) -> Result<Option<T>, StoreError> {
    match found.optional() {
        Ok(None) => Ok(None),
        Ok(Some((value, true))) => Ok(Some(value)),
        Err(error) if error.sqlite_error_code().is_some_and(|code| code != DatabaseCorrupt) => {
            Err(error.into())
        }
        Ok(Some((_, false))) | Err(_) => Err(StoreError::Damaged),
    }
}
