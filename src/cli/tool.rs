//! `phaseline recover` and its like: a tool on local files, with no server.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;

use super::output::choose_format;
use super::progress::with_bar;
use super::report_files::ReportFiles;
use super::words::sort_words;
use super::{Outcome, ThreadsArgument};
use crate::catalogue::Tool;
use crate::numerics::cores::Spare;
use crate::parse::{Pairs, read_tool_request};
use crate::write::{Format, ReportOptions};

#[derive(Args)]
pub struct Arguments {
    /// The files, and any options as NAME=VALUE
    #[arg(value_name = "FILE|NAME=VALUE", required = true)]
    words: Vec<String>,
    /// The file to write: .json or .npz for the whole result, another of the formats below for its main array or the one in fields=NAME [default: JSON on standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    threads: ThreadsArgument,
}

/// The result has been written, but is not to be trusted.
#[derive(Debug, thiserror::Error)]
#[error("the solver did not converge")]
pub struct NotConverged;

pub fn run(tool: &'static Tool, arguments: &Arguments) -> Outcome {
    Spare::among(arguments.threads.count()).lend_to(|| solve_and_write(tool, arguments))
}

fn solve_and_write(tool: &'static Tool, arguments: &Arguments) -> Outcome {
    let (parts, options) = sort_words(tool, &arguments.words)?;
    let mut pairs = Pairs::from_words(options)?;
    let path = arguments.output.as_deref().filter(|path| *path != Path::new("-"));
    let format = choose_format(&mut pairs, path, &Format::of_tool(tool))?;
    let wanted = ReportOptions::take_for(format, &mut pairs, tool)?;
    let request = read_tool_request(tool, pairs, parts.names())?;
    let output = ReportFiles::prepare(path, format)?;

    let task = request.prepare(parts.read(&request)?)?;
    let report = with_bar(|stop| task.run(stop))?;
    let notes = report.texts("notes").into_iter().flatten().map(|note| format!("note: {note}"));
    let summary: Vec<_> = notes.chain((tool.headline)(&report)).collect();
    let has_converged = report.has_converged();
    output.write(tool, report, &wanted)?;
    if path.is_some() || format != Format::Json {
        writeln!(io::stderr(), "{}", summary.join("\n"))?;
    }
    if has_converged { Ok(()) } else { Err(NotConverged.into()) }
}
