//! What can go wrong in the service.

use std::io;
use std::path::PathBuf;

use super::Failure;
use crate::catalogue::Halt;
use crate::parameter::{Refusal, excerpt};

#[derive(Debug, thiserror::Error)]
pub enum ServiceError {
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error("There is no job {}. GET /jobs lists those that there are.", excerpt(.0))]
    NoSuchJob(String),
    #[error("{0}")]
    NotReady(String),
    #[error("{0}")]
    Busy(String),
    #[error("{0}")]
    OverBudget(String),
    #[error("{}", .0.detail)]
    Failed(Failure),
    #[error(transparent)]
    Halted(#[from] Halt),
    #[error(transparent)]
    Store(#[from] StoreError),
}

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error(
        "Part of this job is damaged on the server's disk. Submit it again, which computes only what was lost."
    )]
    Damaged,
    #[error("The disk that holds the data directory is full. Delete jobs, or free space on it.")]
    DiskFull,
    #[error("The store failed: {0}.")]
    Database(rusqlite::Error),
    #[error("A file in the data directory failed: {0}.")]
    File(io::Error),
}

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(rusqlite::ErrorCode::DiskFull) => Self::DiskFull,
            _ => Self::Database(error),
        }
    }
}

impl From<io::Error> for StoreError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::StorageFull => Self::DiskFull,
            _ => Self::File(error),
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("cannot use {0} as the data directory: {1}")]
    Directory(PathBuf, io::Error),
    #[error("another phaseline server is using {0}. Stop it, or give this one its own --data-dir")]
    InUse(PathBuf),
    #[error(
        "{path} was written by a newer phaseline (store version {found}; this one reads up to \
         {known}). It is untouched: run the newer version, or use another --data-dir"
    )]
    NewerStore { path: PathBuf, found: usize, known: usize },
    #[error("cannot open the store {0}: {1}")]
    Store(PathBuf, Box<dyn std::error::Error + Send + Sync>),
    #[error("cannot resume the stored jobs. {0}")]
    Resume(#[from] StoreError),
    #[error("cannot start a thread: {0}")]
    Thread(#[from] io::Error),
}
