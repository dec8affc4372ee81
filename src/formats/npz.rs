//! NPZ: a zip archive with a `.npy` array for each axis and field, none of them pickled.
//!
//! Columns are already in NumPy's encoding, so an array is its header and its tiles in order.

use std::io::{self, Write};
use std::iter::once;
use std::ops::Range;
use std::sync::Arc;

use parking_lot::Mutex;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::{Chunks, Table, VALUES_PER_CHUNK, pieces};
use crate::files::npy_header;
use crate::grid::Kind;

enum Step {
    Begin { name: String, dtype: String, shape: Vec<usize> },
    AxisValues { axis: usize, indices: Range<usize> },
    Column { tile: usize, field: usize },
    Bytes(Vec<u8>),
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

pub(super) fn encode(table: Arc<Table>) -> Chunks {
    let outbox = Outbox::default();
    let mut archive = Some(ZipWriter::new_stream(outbox.clone()));
    Box::new(steps(&table).map(move |step| {
        let mut zip = archive.take().ok_or_else(|| io::Error::other("the archive has failed"))?;
        match step {
            Step::Begin { name, dtype, shape } => {
                let options =
                    SimpleFileOptions::DEFAULT.compression_method(CompressionMethod::Stored);
                zip.start_file(format!("{name}.npy"), options)?;
                zip.write_all(&npy_header(&dtype, &shape))?;
            }
            Step::AxisValues { axis, indices } => {
                let axis = &table.layout().axes[axis].values;
                let encode = |value: f64| match axis.kind() {
                    Kind::Integer => (value as i64).to_le_bytes(),
                    _ => value.to_le_bytes(),
                };
                let bytes: Vec<_> = indices.flat_map(|index| encode(axis.value(index))).collect();
                zip.write_all(&bytes)?;
            }
            Step::Column { tile, field } => zip.write_all(&table.column(tile, field)?)?,
            Step::Bytes(bytes) => zip.write_all(&bytes)?,
            Step::Finish => {
                zip.finish()?;
                return Ok(outbox.take());
            }
        }
        archive = Some(zip);
        Ok(outbox.take())
    }))
}

fn steps(table: &Table) -> impl Iterator<Item = Step> + use<> {
    let layout = table.layout();
    let begin = |name: &str, dtype: &str, shape| {
        once(Step::Begin { name: name.into(), dtype: dtype.into(), shape })
    };
    let mut arrays: Vec<Box<dyn Iterator<Item = Step> + Send>> = Vec::new();
    for (axis, named) in layout.axes.iter().enumerate() {
        let count = named.values.count();
        let values = pieces(0..count, VALUES_PER_CHUNK)
            .map(move |indices| Step::AxisValues { axis, indices });
        let dtype = if named.values.kind() == Kind::Integer { "<i8" } else { "<f8" };
        arrays.push(Box::new(begin(&named.name, dtype, vec![count]).chain(values)));
    }
    for (field, named) in table.fields.iter().enumerate() {
        let dtype = match named.kind {
            Kind::Number | Kind::Integer => "<f8",
            Kind::Flag => "|b1",
            Kind::Category(_) => "|i1",
        };
        let tiles = (0..layout.tiles()).map(move |tile| Step::Column { tile, field });
        arrays.push(Box::new(begin(&named.name, dtype, layout.shape()).chain(tiles)));
        if let Kind::Category(labels) = &named.kind {
            let width = labels.iter().map(|label| label.chars().count()).max().unwrap_or(1);
            let padded: String = labels.iter().map(|label| format!("{label:\0<width$}")).collect();
            let utf32 = padded.chars().flat_map(|c| u32::from(c).to_le_bytes()).collect();
            let name = format!("{}_labels", named.name);
            let header = begin(&name, &format!("<U{width}"), vec![labels.len()]);
            arrays.push(Box::new(header.chain([Step::Bytes(utf32)])));
        }
    }
    arrays.into_iter().flatten().chain([Step::Finish])
}
