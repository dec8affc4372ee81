//! A zip archive, made as it is pulled.

use std::io::{self, Write};
use std::iter::once;
use std::sync::Arc;

use parking_lot::Mutex;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::Chunks;

/// A zip entry needs the format's 64-bit extension from 4 GiB on. This leaves room for its header.
const LARGE_BYTES: u64 = (1 << 32) - (1 << 16);

pub(super) struct Entry {
    pub name: String,
    /// Not counting a short header.
    pub bytes: u64,
    pub chunks: Chunks,
}

enum Step {
    Begin { name: String, is_large: bool },
    Bytes(io::Result<Vec<u8>>),
    Finish,
}

/// The archive writes here, and each step's output is taken away as a chunk.
#[derive(Clone, Default)]
struct Outbox(Arc<Mutex<Vec<u8>>>);

impl Outbox {
    fn take(&self) -> Vec<u8> {
        std::mem::take(&mut *self.0.lock())
    }
}

impl Write for Outbox {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.lock().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub(super) fn archive(entries: Vec<Entry>) -> Chunks {
    let steps = entries.into_iter().flat_map(|Entry { name, bytes, chunks }| {
        once(Step::Begin { name, is_large: bytes > LARGE_BYTES }).chain(chunks.map(Step::Bytes))
    });
    let outbox = Outbox::default();
    let mut archive = Some(ZipWriter::new_stream(outbox.clone()));
    Box::new(steps.chain([Step::Finish]).map(move |step| {
        let mut zip = archive.take().ok_or_else(|| io::Error::other("the archive has failed"))?;
        match step {
            Step::Begin { name, is_large } => {
                let options = SimpleFileOptions::DEFAULT
                    .compression_method(CompressionMethod::Stored)
                    .large_file(is_large);
                zip.start_file(name, options)?;
            }
            Step::Bytes(bytes) => zip.write_all(&bytes?)?,
            Step::Finish => {
                zip.finish()?;
                return Ok(outbox.take());
            }
        }
        archive = Some(zip);
        Ok(outbox.take())
    }))
}
