//! `phaseline recover` and its like: a tool on local files, with no server.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;

use super::Outcome;
use super::output::choose_format;
use super::progress::with_bar;
use super::report_files::ReportFiles;
use crate::catalogue::Tool;
use crate::parameter::{Reason, Refusal};
use crate::parse::{Pairs, is_meant_as_number, read_tool_request};
use crate::read::Parts;
use crate::write::{Format, ReportOptions};

#[derive(Args)]
pub struct Arguments {
    /// The files, and any options as NAME=VALUE
    #[arg(value_name = "FILE|NAME=VALUE", required = true)]
    words: Vec<String>,
    /// The file to write: .json or .npz for the whole result, another of the formats below for its main array or the one in fields=NAME [default: JSON on standard output]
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

/// Files go by their order, or by name as `noise=FILE`. The rest are options.
fn sort_words<'a>(tool: &Tool, words: &'a [String]) -> Result<(Parts, Vec<&'a str>), Refusal> {
    let (mut named, mut unnamed, mut options) = (Vec::new(), Vec::new(), Vec::new());
    for word in words {
        match word.split_once('=').filter(|_| !Path::new(word).exists()) {
            None => unnamed.push(PathBuf::from(word)),
            Some((name, value)) => match tool
                .input(name)
                .filter(|_| !(tool.has_parameter(name) && is_meant_as_number(value)))
            {
                Some(input) => {
                    named.push((input.name, PathBuf::from(value.trim_start_matches('@'))))
                }
                None => options.push(word.as_str()),
            },
        }
    }
    // A further file may be the next part, as the fields after a graph are.
    let mut forms = tool.forms();
    if forms.len() == 1 {
        forms.push(tool.inputs.iter().map(|input| input.name).collect());
    }
    let form = forms.into_iter().find(|form| form.len() == unnamed.len());
    if form.is_none() && !unnamed.is_empty() {
        let detail =
            format!("Give the files {}, and options as name=value.", tool.forms_text(|_| false));
        return Err(Refusal::general(Reason::Unreadable, detail));
    }
    named.extend(form.into_iter().flatten().zip(unnamed));
    Ok((Parts(named), options))
}
