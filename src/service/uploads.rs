//! Jobs made from a user's own files.
//!
//! A job's files are in `uploads/<job id>/`, and its result is its one tile. The folder is on the
//! disk before the job is, and is removed after it, so a crash leaves at most a folder of no job.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::Ordering;

use bytesize::ByteSize;
use serde_json::value::to_raw_value;
use serde_json::{Map, Value, json};
use tempfile::TempDir;

use super::error::StoreError;
use super::job::Inputs;
use super::run::Work;
use super::{Job, Jobs, ServiceError, State, Submission};
use crate::formats::Header;
use crate::grid::{Columns, Layout, Stop};
use crate::input::Pairs;
use crate::models::{Halt, Reason, Refusal};
use crate::tools::{Encoding, Order, Parts, Tool, find_tool};

const FOLDER: &str = "uploads";
/// Under SQLite's limit on a row.
const MAX_RESULT_BYTES: u64 = 900 << 20;

/// Files on their way in. Their room in the disk budget is held until this is dropped.
pub struct Upload {
    jobs: Arc<Jobs>,
    owner: Arc<str>,
    folder: TempDir,
    reserved: u64,
    parts: Vec<Received>,
}

pub struct Received {
    pub name: &'static str,
    pub bytes: u64,
    pub sha256: String,
}

impl Upload {
    pub fn reserved(&self) -> u64 {
        self.reserved
    }

    pub fn reserve(&mut self, bytes: u64) -> Result<(), ServiceError> {
        let _one_at_a_time = self.jobs.store.write();
        self.jobs.admit(&self.owner, bytes)?;
        self.jobs.incoming.fetch_add(bytes, Ordering::Relaxed);
        self.reserved += bytes;
        Ok(())
    }

    pub fn path_for(&self, part: &'static str) -> PathBuf {
        self.folder.path().join(part)
    }

    /// Once the part's file is written and flushed.
    pub fn add(&mut self, part: Received) {
        self.parts.push(part);
    }

    /// Reads the files through, so that bad ones are refused before anything is kept.
    pub fn submit(
        mut self,
        tool: &'static Tool,
        options: Pairs,
    ) -> Result<Submission, ServiceError> {
        self.parts.sort_by_key(|part| part.name);
        let order = Order::read(tool, options, self.parts.iter().map(|part| part.name).collect())?;
        let task = order.prepare(&parts_in(self.folder.path(), &order))?;
        let (demand, result_bytes) = (task.demand, task.result_bytes);
        drop(task);
        self.jobs.scheduler.check_memory(demand)?;
        if result_bytes > MAX_RESULT_BYTES {
            let detail = format!(
                "The result would take {}, too much to store. Use the command line.",
                ByteSize(result_bytes)
            );
            return Err(Refusal::general(Reason::TooLarge, detail).into());
        }

        let mut params: Map<_, _> = order
            .settings
            .iter()
            .map(|(name, setting)| ((*name).to_owned(), json!(setting)))
            .collect();
        let parts = self
            .parts
            .iter()
            .map(|part| (part.name, json!({"bytes": part.bytes, "sha256": part.sha256})));
        params.insert("parts".into(), parts.collect());
        let header = Header {
            model: tool.name.into(),
            params: to_raw_value(&params).expect("plain JSON").into(),
            solver_version: tool.version,
            layout: Layout { axes: Vec::new(), fields: Vec::new(), tile_cells: 1 },
        };
        let inputs =
            Inputs { bytes: self.parts.iter().map(|part| part.bytes).sum(), result_bytes, demand };
        self.jobs.enter(
            &self.owner,
            &header,
            Work::Upload(order),
            Some((inputs, self.folder.path())),
        )
    }
}

impl Drop for Upload {
    fn drop(&mut self) {
        self.jobs.incoming.fetch_sub(self.reserved, Ordering::Relaxed);
    }
}

fn parts_in(folder: &Path, order: &Order) -> Parts {
    Parts(order.parts.iter().map(|&name| (name, folder.join(name))).collect())
}

/// The job's order, if this server's tool is the one that began it.
pub(super) fn same_order(job: &Job) -> Option<Order> {
    let tool = find_tool(&job.model).filter(|tool| tool.version == job.solver_version)?;
    let mut options = Pairs::from_json(job.params.get().as_bytes()).ok()?;
    let parts: Map<String, Value> = serde_json::from_str(options.take("parts")?.text()).ok()?;
    Order::read(tool, options, parts.keys().map(|name| tool.part(name)).collect::<Option<_>>()?)
        .ok()
}

impl Jobs {
    fn uploads(&self) -> PathBuf {
        self.store.directory.path().join(FOLDER)
    }

    pub fn begin_upload(self: &Arc<Self>, owner: Arc<str>) -> Result<Upload, ServiceError> {
        let folder =
            TempDir::with_prefix_in("incoming-", self.uploads()).map_err(StoreError::from)?;
        Ok(Upload { jobs: self.clone(), owner, folder, reserved: 0, parts: Vec::new() })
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
        order: &Order,
        stop: &Stop,
    ) -> Result<Columns, Halt> {
        let task = Halt::catch(|| {
            let lost = |refusal| {
                Halt::InputsLost(format!("The uploaded files are lost or damaged. {refusal}"))
            };
            order.prepare(&parts_in(&self.uploads().join(id), order)).map_err(lost)
        })?;
        let (report, mut columns) = (task.run(stop)?, Columns::with_capacity(&[], 0));
        columns.bytes = Encoding::ALL.map(|encoding| report.encode(encoding)).into();
        columns.unconverged = usize::from(!report.converged);
        Ok(columns)
    }

    pub fn report(&self, job: &Job, encoding: Encoding) -> Result<Vec<u8>, ServiceError> {
        match (&job.error, job.state) {
            (Some(error), _) => Err(ServiceError::Failed(error.clone())),
            (_, State::Succeeded) => {
                let bytes = self.store.read().column(job.keys, 0, encoding as usize)?;
                bytes.ok_or_else(|| ServiceError::NoSuchJob(job.id.clone()))
            }
            (_, state) => {
                let advice = if state.has_ended() { "Submit it again" } else { "Wait for it" };
                Err(ServiceError::NotReady(format!("The job is {}. {advice}.", state.name())))
            }
        }
    }
}
