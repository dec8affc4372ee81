//! The files of a job that was made from an upload, and its result.
//!
//! The files are in `uploads/<job id>/`, and the result is the job's one tile. The folder is on the
//! disk before the job is, and is removed after it, so a crash leaves at most a folder of no job.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::error::StoreError;
use super::store::report::{pack, unpack};
use super::{Job, Jobs, ServiceError, State};
use crate::catalogue::{Halt, Task, Tool, ToolRequest};
use crate::data::Report;
use crate::grid::{Columns, Stop};
use crate::parameter::Refusal;
use crate::read::Parts;

const FOLDER: &str = "uploads";

/// Each input is the file of its name in `folder`.
pub(super) fn prepare_from(folder: &Path, request: &ToolRequest) -> Result<Task, Refusal> {
    let parts = Parts(request.given.iter().map(|&name| (name, folder.join(name))).collect());
    request.prepare(parts.read(request)?)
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
        match fs::remove_dir_all(self.uploads().join(id)) {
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

    pub(super) fn solve_upload(
        &self,
        id: &str,
        request: &ToolRequest,
        stop: &Stop,
    ) -> Result<Columns, Halt> {
        let lost = |refusal| {
            Halt::InputsLost(format!("The uploaded files are lost or damaged. {refusal}"))
        };
        let task = Halt::catch(|| prepare_from(&self.uploads().join(id), request).map_err(lost));
        // Reading that was stopped says nothing of the files.
        stop.check()?;
        let report = task?.run(stop)?;
        let mut columns = Columns::with_capacity(&[], 0);
        columns.bytes = vec![pack(&report)];
        columns.unconverged = usize::from(!report.has_converged());
        Ok(columns)
    }

    pub fn report(&self, job: &Job, tool: &Tool) -> Result<Report, ServiceError> {
        match (&job.error, job.state) {
            (Some(error), _) => Err(ServiceError::Failed(error.clone())),
            (_, State::Succeeded) => {
                let bytes = self.column(job.keys, 0, 0)?;
                let bytes = bytes.ok_or_else(|| ServiceError::NoSuchJob(job.id.clone()))?;
                Ok(unpack(&bytes, tool).ok_or_else(|| self.give_up(job.keys, &[0]))?)
            }
            (_, state) => {
                let advice = if state.has_ended() { "Submit it again" } else { "Wait for it" };
                Err(ServiceError::NotReady(format!("The job is {}. {advice}.", state.name())))
            }
        }
    }
}
