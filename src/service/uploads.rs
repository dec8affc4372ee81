//! Receiving a user's own files, and making a job of them.

use std::fs::File;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::thread;

use bytesize::ByteSize;
use futures_util::future::{join, try_join_all};
use serde_json::json;
use serde_json::value::to_raw_value;
use tempfile::TempDir;

use super::error::StoreError;
use super::inputs::prepare_from;
use super::job::Inputs;
use super::work::Work;
use super::{Errand, Hold, Jobs, ServiceError, Submission, disk};
use crate::catalogue::{Task, Tool, ToolRequest};
use crate::grid::Layout;
use crate::parameter::{Reason, Refusal};
use crate::parse::{Pairs, read_tool_request};
use crate::read::{header_beside, metered};
use crate::write::Header;

/// It is held whole while it is stored or sent.
const MAX_RESULT_BYTES: u64 = 900 << 20;
/// What reading is first allowed for each byte of the files. It covers most plain ones.
const MEMORY_FOR_A_BYTE: u64 = 8;
const LEAST_MEMORY: u64 = 1 << 10;

/// Files on their way in. Their room in the disk budget is held until this is dropped.
pub struct Upload {
    jobs: Arc<Jobs>,
    folder: TempDir,
    on_disk: Hold,
    parts: Vec<Received>,
}

/// A part is one file, or two if it is BART's `.cfl` and its header.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct PartFile {
    pub name: &'static str,
    pub is_header: bool,
}

pub struct Received {
    pub file: PartFile,
    pub bytes: u64,
    pub sha256: String,
}

/// A caller who is waiting for an upload's job. One who leaves has no id to come back with, so
/// dropping this cancels the job, unless it is kept or someone else follows it.
pub struct Attendance {
    jobs: Arc<Jobs>,
    id: String,
}

impl Attendance {
    pub fn keep_job(&self) {
        self.jobs.keep(&self.id);
    }
}

impl Drop for Attendance {
    fn drop(&mut self) {
        if self.jobs.run(&self.id).is_some_and(|run| !run.is_kept.load(Ordering::Relaxed)) {
            let (jobs, id) = (self.jobs.clone(), self.id.clone());
            in_background(move || jobs.abandon(&id));
        }
    }
}

impl Drop for Upload {
    fn drop(&mut self) {
        // If it has become a job, the folder has moved.
        if self.on_disk.amount() > disk::STEP_BYTES && self.folder.path().exists() {
            self.folder.disable_cleanup(true);
            let folder = self.folder.path().to_owned();
            // Whatever it leaves is removed at the next start.
            in_background(move || drop(disk::remove_folder(&folder)));
        }
    }
}

/// For what waits for the disk, since a value may be dropped on any thread.
fn in_background(work: impl FnOnce() + Send + 'static) {
    if let Err(error) = thread::Builder::new().name("tidying".into()).spawn(work) {
        tracing::warn!(%error, "cannot start a thread");
    }
}

impl Upload {
    /// Refuses now what would not fit if it all came. It holds no room.
    pub fn expect(&self, bytes: u64) -> Result<(), ServiceError> {
        self.jobs.admit(&self.on_disk.owner, bytes)
    }

    /// A header goes where the reader looks for it.
    fn path(&self, file: PartFile) -> PathBuf {
        let own = self.folder.path().join(file.name);
        if file.is_header { header_beside(&own) } else { own }
    }

    /// Counts bytes that have arrived, and adds them to a part's file.
    pub fn write(&mut self, file: PartFile, bytes: &[u8]) -> Result<(), ServiceError> {
        {
            let _one_at_a_time = self.jobs.store.write();
            self.expect(bytes.len() as u64)?;
            let is_counted = self.on_disk.grow_to(self.on_disk.amount() + bytes.len() as u64);
            assert!(is_counted, "only admission limits it");
        }
        disk::append(&self.path(file), bytes).map_err(StoreError::from)?;
        Ok(())
    }

    /// Once all of the part is written.
    pub fn add(&mut self, part: Received) -> Result<(), StoreError> {
        disk::append(&self.path(part.file), &[])?;
        self.parts.push(part);
        Ok(())
    }

    /// Reads the files through, so that bad ones are refused before anything is kept.
    pub async fn submit(
        mut self,
        tool: &'static Tool,
        options: Pairs<'_>,
    ) -> Result<(Submission, Attendance), ServiceError> {
        self.parts.sort_by_key(|part| part.file);
        let mut names: Vec<_> = self.parts.iter().map(|part| part.file.name).collect();
        names.dedup();
        let request = read_tool_request(tool, options, names)?;
        let errand = Errand::new(&self.jobs.scheduler, &self.on_disk.owner);
        // Flushes that wait together share the file system's commit, and reading goes on meanwhile.
        let paths: Vec<_> = self.parts.iter().map(|part| self.path(part.file)).collect();
        let flushes = try_join_all(
            paths.into_iter().map(|path| errand.briefly(|| File::open(path)?.sync_all())),
        );
        let given = Arc::new((self, request));
        let (flushed, inputs) = join(flushes, Self::read_through(&given, &errand)).await;
        flushed.map_err(StoreError::from)?;
        let inputs = inputs?;
        let (upload, request) = Arc::into_inner(given).expect("the reading has ended");
        // The attendance begins with the job, so that a hang-up at any moment ends it.
        let enter = move || {
            let jobs = upload.jobs.clone();
            let submission = upload.enter(request, inputs)?;
            let id = submission.job.borrow().id.clone();
            Ok((submission, Attendance { jobs, id }))
        };
        errand.once(enter).await?
    }

    /// Starts again with more memory if the files turn out to hold more than their size says.
    async fn read_through(
        given: &Arc<(Self, ToolRequest)>,
        errand: &Errand,
    ) -> Result<Inputs, ServiceError> {
        let most = given.0.jobs.scheduler.memory.largest_share();
        let mut needed = given.0.on_disk.amount() + LEAST_MEMORY;
        loop {
            let allowed = (MEMORY_FOR_A_BYTE * needed).min(most);
            let given = given.clone();
            let read = move || metered(allowed, || given.0.measure(&given.1));
            match errand.clone().holding(allowed).once(read).await? {
                (_, claimed) if claimed > allowed => needed = claimed,
                (inputs, claimed) => {
                    return Ok(inputs.map(|own| Inputs { memory: own.memory.max(claimed), ..own })?);
                }
            }
            if needed > most {
                let detail = format!(
                    "Reading these files takes more than the {} of the memory budget that one owner may use. Send a smaller problem, or have --memory-budget raised.",
                    ByteSize(most)
                );
                return Err(Refusal::general(Reason::TooLarge, detail).into());
            }
        }
    }

    fn measure(&self, request: &ToolRequest) -> Result<Inputs, Refusal> {
        let Task { memory, result_bytes, .. } = prepare_from(self.folder.path(), request)?;
        Ok(Inputs { bytes: self.parts.iter().map(|part| part.bytes).sum(), result_bytes, memory })
    }

    fn enter(self, request: ToolRequest, inputs: Inputs) -> Result<Submission, ServiceError> {
        let (tool, result_bytes) = (request.tool, inputs.result_bytes);
        self.jobs.scheduler.check_memory(inputs.memory)?;
        if result_bytes > MAX_RESULT_BYTES {
            let detail = format!(
                "The result would take {}, too much to store. Use the command line.",
                ByteSize(result_bytes)
            );
            return Err(Refusal::general(Reason::TooLarge, detail).into());
        }

        let mut params = json!(request.settings);
        params["parts"] = json!({});
        for Received { file, bytes, sha256 } in &self.parts {
            let own = &mut params["parts"][file.name];
            *(if file.is_header { &mut own["header"] } else { own }) =
                json!({"bytes": bytes, "sha256": sha256});
        }
        let header = Header {
            model: tool.name.into(),
            params: to_raw_value(&params).expect("plain JSON").into(),
            solver_version: tool.solver_version,
            layout: Layout { axes: Vec::new(), fields: Vec::new(), tile_cells: 1 },
        };
        self.jobs.enter(
            &self.on_disk.owner,
            &header,
            Work::Upload(request),
            Some((inputs, self.folder.path())),
        )
    }
}

impl Jobs {
    pub fn begin_upload(self: &Arc<Self>, owner: &Arc<str>) -> Result<Upload, ServiceError> {
        let folder =
            TempDir::with_prefix_in("incoming-", self.uploads()).map_err(StoreError::from)?;
        let on_disk = self.incoming.hold(owner);
        Ok(Upload { jobs: self.clone(), folder, on_disk, parts: Vec::new() })
    }
}
