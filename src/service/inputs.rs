//! The files of a job that was made from an upload, and its result.
//!
//! The files are in `uploads/<job id>/`. The folder is on the disk before the job is, and is removed
//! after it, so a crash leaves at most a folder of no job.
//!
//! The result is the job's one cell, in tile 0. Writing or reading a large one whole would keep
//! everyone else from the store, so all but its end goes before it, in tiles 1, 2, … of no cells.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use parking_lot::MutexGuard;

use super::error::StoreError;
use super::run::Run;
use super::store::NewTile;
use super::store::report::{pack, unpack};
use super::{Job, Jobs, ServiceError, State, disk};
use crate::catalogue::{Halt, Task, Tool, ToolRequest};
use crate::data::Report;
use crate::grid::{Columns, Stop};
use crate::parameter::Refusal;
use crate::read::Parts;

const FOLDER: &str = "uploads";
const PIECE_BYTES: usize = 1 << 20;

/// Each input is the file of its name in `folder`.
pub(super) fn prepare_from(folder: &Path, request: &ToolRequest) -> Result<Task, Refusal> {
    let parts = Parts(request.given.iter().map(|&name| (name, folder.join(name))).collect());
    request.prepare(parts.read(request)?)
}

fn tile_of(bytes: &[u8], unconverged: usize) -> Columns {
    let mut columns = Columns::with_capacity(&[], 0);
    (columns.bytes, columns.unconverged) = (vec![bytes.to_vec()], unconverged);
    columns
}

impl Jobs {
    pub(super) fn uploads(&self) -> PathBuf {
        self.store.directory.path().join(FOLDER)
    }

    pub(super) fn keep_inputs(&self, folder: &Path, id: &str) -> io::Result<()> {
        File::open(folder)?.sync_all()?;
        fs::rename(folder, self.uploads().join(id))?;
        File::open(self.uploads())?.sync_all()
    }

    pub(super) fn remove_inputs(&self, id: &str) {
        match disk::remove_folder(&self.uploads().join(id)) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => {
                tracing::warn!(job = id, %error, "uploaded files are left until the next start");
            }
            _ => {}
        }
    }

    /// At start, when nothing is on its way in.
    pub(super) fn remove_stray_inputs(&self) -> Result<(), StoreError> {
        std::os::unix::fs::DirBuilderExt::mode(fs::DirBuilder::new().recursive(true), 0o700)
            .create(self.uploads())?;
        for entry in fs::read_dir(self.uploads())? {
            let name = entry?.file_name().to_string_lossy().into_owned();
            let is_ours = name.starts_with("incoming-") || name.parse::<uuid::Uuid>().is_ok();
            if is_ours && self.store.read().job(&name)?.is_none() {
                self.remove_inputs(&name);
            }
        }
        Ok(())
    }

    /// Returns tile 0, once the others are stored.
    pub(super) fn solve_upload(
        &self,
        run: &Run,
        request: &ToolRequest,
        stop: &Stop,
    ) -> Result<Columns, Halt> {
        let id = run.job.borrow().id.clone();
        let lost = |refusal| {
            Halt::StorageFailed(format!("The uploaded files are lost or damaged. {refusal}"))
        };
        let task = Halt::catch(|| prepare_from(&self.uploads().join(&id), request).map_err(lost));
        // Reading that was stopped says nothing of the files.
        stop.check()?;
        let report = task?.run(stop)?;
        let packed = pack(&report);
        let (start, end) =
            packed.split_at(packed.len().saturating_sub(1) / PIECE_BYTES * PIECE_BYTES);
        if let Err(error) = self.store_pieces(run, start, stop) {
            self.fail_to_store(&mut self.store.write(), run, &error);
        }
        Ok(tile_of(end, usize::from(!report.has_converged())))
    }

    fn store_pieces(&self, run: &Run, bytes: &[u8], stop: &Stop) -> Result<(), StoreError> {
        let keys = run.job.borrow().keys;
        // Once it is stopped, the pieces may be those of a later job.
        self.in_steps(Duration::MAX, |writer| Ok(!stop.is_raised() && writer.drop_a_piece(keys)?))?;
        for (tile, piece) in (1..).zip(bytes.chunks(PIECE_BYTES)) {
            if stop.check().is_err() {
                break;
            }
            let mut writer = self.store.write();
            self.commit(&mut writer, run, &NewTile::new(tile, 0, tile_of(piece, 0)))?;
            MutexGuard::unlock_fair(writer);
        }
        Ok(())
    }

    fn packed_result(&self, job: &Job) -> Result<Vec<u8>, ServiceError> {
        let (mut packed, tiles) = (Vec::new(), self.store.read().tiles(job.keys)?.len());
        for tile in (1..tiles).chain([0]) {
            Stop::of_this_thread(Stop::check).map_err(Halt::from)?;
            let piece = self.store.read().column(job.keys, tile, 0);
            match piece {
                Ok(Some(piece)) => packed.extend(piece),
                Ok(None) | Err(StoreError::Damaged) => {
                    // Unless it has been deleted meanwhile.
                    self.get(&job.id)?;
                    return Err(self.give_up(job.keys, &[0, tile]).into());
                }
                Err(error) => return Err(error.into()),
            }
        }
        Ok(packed)
    }

    pub fn report(&self, job: &Job, tool: &Tool) -> Result<Report, ServiceError> {
        match (&job.error, job.state) {
            (Some(error), _) => Err(ServiceError::Failed(error.clone())),
            (_, State::Succeeded) => {
                let bytes = self.packed_result(job)?;
                Ok(unpack(&bytes, tool).ok_or_else(|| self.give_up(job.keys, &[0]))?)
            }
            (_, state) => {
                let advice = if state.has_ended() { "Submit it again" } else { "Wait for it" };
                Err(ServiceError::NotReady(format!("The job is {}. {advice}.", state.name())))
            }
        }
    }
}
