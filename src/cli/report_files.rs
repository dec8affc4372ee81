//! Where a tool's result goes: one file, or BART's two.

use std::io;
use std::path::Path;

use super::Outcome;
use super::output::Output;
use crate::catalogue::Tool;
use crate::data::Report;
use crate::write::{Chunks, Format, ReportOptions, encode_cfl, encode_report};

pub enum ReportFiles {
    One(Output),
    Cfl { data: Output, header: Output },
}

impl ReportFiles {
    /// Fails now, before any work is done, if a place cannot be written.
    pub fn prepare(path: Option<&Path>, format: Format) -> io::Result<Self> {
        // BART's own commands name the pair with no extension. A pipe has room for one file.
        let names_a_pair = |path: &&Path| match path.extension() {
            Some(extension) => extension.eq_ignore_ascii_case("cfl"),
            None => path.metadata().ok().is_none_or(|existing| existing.is_file()),
        };
        let Some(path) = path.filter(|_| format == Format::Cfl).filter(names_a_pair) else {
            return Output::prepare(path).map(Self::One);
        };
        let [data, header] =
            ["cfl", "hdr"].map(|extension| Output::prepare(Some(&path.with_extension(extension))));
        Ok(Self::Cfl { data: data?, header: header? })
    }

    pub fn write(self, tool: &Tool, report: Report, wanted: &ReportOptions) -> Outcome {
        match self {
            Self::One(output) => pour(encode_report(tool, report, wanted)?, output)?,
            Self::Cfl { data, header } => {
                let cfl = encode_cfl(tool, report, wanted)?;
                // The large one first, so that a full disk leaves an older pair as it was.
                pour(cfl.data, data)?;
                header.write_with(|sink| sink.write_all(cfl.header.as_bytes()))?;
            }
        }
        Ok(())
    }
}

fn pour(mut chunks: Chunks, output: Output) -> io::Result<()> {
    output.write_with(|sink| chunks.try_for_each(|chunk| sink.write_all(&chunk?)))
}
