//! Jobs and their tiles in one SQLite file.
//!
//! A tile and the progress that counts it are one transaction, so a crash can
//! lose only work that nobody was told of. Reads are short and use their own
//! connection, so they neither wait for a write nor hold back a checkpoint.

mod checksum;
pub mod packing;
mod reader;
pub mod report;
mod rows;
mod trials;
mod writer;

use std::error::Error;
use std::fs::File;
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;

use parking_lot::{Mutex, MutexGuard};
use rusqlite::Connection;
use rusqlite_migration::{M, Migrations};

use super::{DataDir, OpenError};
pub use packing::NewTile;
pub use reader::Reader;
pub use trials::{room_for, series_key};
pub use writer::{Writer, fingerprint};

const FILE_NAME: &str = "phaseline.sqlite";

/// Append only: a released migration never changes. The store's version is their number.
fn migrations() -> Vec<M<'static>> {
    vec![
        M::up(include_str!("001-jobs.sql")),
        M::up(include_str!("002-uploads.sql")),
        M::up(include_str!("003-reports.sql")),
        M::up_with_hook(include_str!("004-checksums.sql"), |store| {
            Ok(checksum::add_to_all(store)?)
        }),
        M::up(include_str!("005-trials.sql")),
        M::up(include_str!("006-packing.sql")),
    ]
}

pub struct Store {
    // Dropped in this order: the last connection folds the log into the file, then the lock goes.
    reader: Mutex<Reader>,
    writer: Mutex<Writer>,
    pub directory: DataDir,
}

impl Store {
    pub fn open(directory: DataDir) -> Result<Self, OpenError> {
        let path = directory.path().join(FILE_NAME);
        let failed = |error: Box<dyn Error + Send + Sync>| OpenError::Store(path.clone(), error);
        // Private even in a directory that is not. SQLite gives its other files the same mode.
        let created = File::options().create(true).append(true).mode(0o600).open(&path);
        drop(created.map_err(|error| failed(error.into()))?);
        let (connection, found) = connect(&path).map_err(failed)?;
        let known = migrations().len();
        if found > known {
            return Err(OpenError::NewerStore { path, found, known });
        }
        let writer = Mutex::new(Writer::new(prepare_for_writing(connection).map_err(failed)?));
        let reader = Mutex::new(Reader(connect(&path).map_err(failed)?.0));
        Ok(Self { reader, writer, directory })
    }

    pub fn read(&self) -> MutexGuard<'_, Reader> {
        self.reader.lock()
    }

    /// Holding this also orders every change of a job's state. Take it before `read`.
    pub fn write(&self) -> MutexGuard<'_, Writer> {
        self.writer.lock()
    }
}

/// A connection, and the store's version.
fn connect(path: &Path) -> Result<(Connection, usize), Box<dyn Error + Send + Sync>> {
    let connection = Connection::open(path)?;
    let version: u32 = connection.pragma_query_value(None, "user_version", |row| row.get(0))?;
    // A container may have no writable directory for SQLite's temporary files.
    connection.pragma_update(None, "temp_store", "MEMORY")?;
    Ok((connection, version as usize))
}

fn prepare_for_writing(
    mut connection: Connection,
) -> Result<Connection, Box<dyn Error + Send + Sync>> {
    // The first two take effect only in a new file.
    connection.execute_batch(
        "PRAGMA page_size = 16384;
         PRAGMA auto_vacuum = INCREMENTAL;
         PRAGMA journal_mode = WAL;
         PRAGMA journal_size_limit = 33554432;
         PRAGMA foreign_keys = ON;
         PRAGMA secure_delete = ON;",
    )?;
    Migrations::new(migrations()).to_latest(&mut connection)?;
    Ok(connection)
}
