//! Receiving a user's own files, and making a job of them.

use std::path::PathBuf;
use std::sync::Arc;

use bytesize::ByteSize;
use serde_json::json;
use serde_json::value::to_raw_value;
use tempfile::TempDir;

use super::error::StoreError;
use super::inputs::prepare_from;
use super::job::Inputs;
use super::work::Work;
use super::{Errand, Hold, Jobs, ServiceError, Submission};
use crate::catalogue::{Task, Tool, ToolRequest};
use crate::grid::Layout;
use crate::parameter::{Reason, Refusal};
use crate::parse::{Pairs, read_tool_request};
use crate::read::metered;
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

pub struct Received {
    pub name: &'static str,
    pub bytes: u64,
    pub sha256: String,
}

impl Upload {
    /// Refuses now what would not fit if it all came. It holds no room.
    pub fn expect(&self, bytes: u64) -> Result<(), ServiceError> {
        self.jobs.admit(&self.on_disk.owner, bytes)
    }

    /// For bytes that have arrived, and are about to be written.
    pub fn make_room(&mut self, bytes: u64) -> Result<(), ServiceError> {
        let _one_at_a_time = self.jobs.store.write();
        self.expect(bytes)?;
        let is_counted = self.on_disk.grow_to(self.on_disk.amount() + bytes);
        assert!(is_counted, "only admission limits it");
        Ok(())
    }

    pub fn path_for(&self, part: &'static str) -> PathBuf {
        self.folder.path().join(part)
    }

    /// Once the part's file is written and flushed.
    pub fn add(&mut self, part: Received) {
        self.parts.push(part);
    }

    /// Reads the files through, so that bad ones are refused before anything is kept. Reading
    /// starts again with more memory if the files turn out to hold more than their size says.
    pub async fn submit(
        mut self,
        tool: &'static Tool,
        options: Pairs<'_>,
    ) -> Result<Submission, ServiceError> {
        self.parts.sort_by_key(|part| part.name);
        let request =
            read_tool_request(tool, options, self.parts.iter().map(|part| part.name).collect())?;
        let scheduler = self.jobs.scheduler.clone();
        let errand = Errand::new(&scheduler, &self.on_disk.owner);
        let mut needed = self.on_disk.amount() + LEAST_MEMORY;
        let given = Arc::new((self, request));
        let inputs = loop {
            let allowed = (MEMORY_FOR_A_BYTE * needed).min(scheduler.memory.largest_share());
            let given = given.clone();
            let read = move || metered(allowed, || given.0.measure(&given.1));
            match errand.clone().holding(allowed).once(read).await? {
                (_, claimed) if claimed > allowed => needed = claimed,
                (inputs, claimed) => {
                    break inputs.map(|own| Inputs { memory: own.memory.max(claimed), ..own })?;
                }
            }
            scheduler.check_memory(needed)?;
        };
        let (upload, request) = Arc::into_inner(given).expect("the reading has ended");
        errand.once(move || upload.enter(request, inputs)).await?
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
        let parts = self
            .parts
            .iter()
            .map(|part| (part.name, json!({"bytes": part.bytes, "sha256": part.sha256})));
        params["parts"] = parts.collect();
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
