//! `phaseline recover` and its like: a tool on local files, with no server.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;

use super::Outcome;
use super::output::{Output, choose_format};
use super::words::sort_words;
use crate::catalogue::Tool;
use crate::grid::Stop;
use crate::parse::{Pairs, read_tool_request};
use crate::write::{Format, ReportOptions, encode_report};

#[derive(Args)]
pub struct Arguments {
    /// The files, and any options as NAME=VALUE
    #[arg(value_name = "FILE|NAME=VALUE", required = true)]
    words: Vec<String>,
    /// The file to write: .json or .npz for the whole result, .csv or .npy for its main array or the one in fields=NAME [default: JSON on standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

/// The result has been written, but is not to be trusted.
#[derive(Debug, thiserror::Error)]
#[error("the solver did not converge")]
pub struct NotConverged;

pub fn run(tool: &'static Tool, arguments: &Arguments) -> Outcome {
    let (parts, options) = sort_words(tool, &arguments.words)?;
    let mut pairs = Pairs::from_words(options)?;
    let path = arguments.output.as_deref().filter(|path| *path != Path::new("-"));
    let format = choose_format(&mut pairs, path, Format::OF_TOOLS)?;
    let wanted = ReportOptions::take_for(format, &mut pairs, tool)?;
    let request = read_tool_request(tool, pairs, parts.names())?;
    let output = Output::prepare(path)?;

    let report = request.prepare(parts.read(&request)?)?.run(&Stop::default())?;
    let notes = report.texts("notes").into_iter().flatten().map(|note| format!("note: {note}"));
    let summary: Vec<_> = notes.chain((tool.headline)(&report)).collect();
    let has_converged = report.has_converged();
    let mut chunks = encode_report(tool, report, &wanted)?;
    output.write_with(|sink| chunks.try_for_each(|chunk| sink.write_all(&chunk?)))?;
    if path.is_some() || format != Format::Json {
        writeln!(io::stderr(), "{}", summary.join("\n"))?;
    }
    if has_converged { Ok(()) } else { Err(NotConverged.into()) }
}
