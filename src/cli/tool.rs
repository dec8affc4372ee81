//! `phaseline recover` and its like: a tool on local files, with no server.

use std::path::{Path, PathBuf};

use clap::Args;

use super::Outcome;
use super::output::{Output, choose_format};
use crate::grid::Stop;
use crate::input::{Pairs, list};
use crate::models::{Reason, Refusal};
use crate::tools::{Encoding, Order, Parts, Tool};

#[derive(Args)]
pub struct Arguments {
    /// The files, and any options as NAME=VALUE
    #[arg(value_name = "FILE|NAME=VALUE", required = true)]
    words: Vec<String>,
    /// The file to write: .json for the whole result, .csv or .npy for its main array [default: JSON on standard output]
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
    let encoding =
        Encoding::ALL[choose_format(&mut pairs, path, &Encoding::ALL.map(Encoding::name))?];
    let order = Order::read(tool, pairs, parts.0.iter().map(|&(name, _)| name).collect())?;
    let output = Output::prepare(path)?;

    let report = order.prepare(&parts)?.run(&Stop::default())?;
    output.write_with(|sink| sink.write_all(&report.encode(encoding)))?;
    if path.is_some() || encoding != Encoding::Json {
        report.notes.iter().for_each(|note| eprintln!("note: {note}"));
        eprintln!("{}", report.headline);
    }
    if report.converged { Ok(()) } else { Err(NotConverged.into()) }
}

/// Files go by their order, or by name as `noise=FILE`. The rest are options.
fn sort_words<'a>(tool: &Tool, words: &'a [String]) -> Result<(Parts, Vec<&'a str>), Refusal> {
    let (mut named, mut unnamed, mut options) = (Vec::new(), Vec::new(), Vec::new());
    for word in words {
        match word.split_once('=').filter(|_| !Path::new(word).exists()) {
            None => unnamed.push(PathBuf::from(word)),
            Some((name, value)) => match tool
                .part(name)
                .filter(|_| !(tool.has_option(name) && value.parse::<f64>().is_ok()))
            {
                Some(part) => named.push((part, PathBuf::from(value.trim_start_matches('@')))),
                None => options.push(word.as_str()),
            },
        }
    }
    // A further file may be the next part, as the fields after a graph are.
    let all: Vec<_> = tool.parts.iter().map(|part| part.name).collect();
    let longest = (tool.forms.len() == 1).then_some(&all[..]);
    let form = tool.forms.iter().copied().chain(longest).find(|form| form.len() == unnamed.len());
    if form.is_none() && !unnamed.is_empty() {
        let ways: Vec<_> = tool.forms.iter().map(|form| list(form, "and")).collect();
        let detail = format!("Give the files {}, and options as name=value.", ways.join(", or "));
        return Err(Refusal::general(Reason::Unreadable, detail));
    }
    named.extend(form.into_iter().flat_map(|form| form.iter().copied()).zip(unnamed));
    named.sort_by_key(|&(name, _)| name);
    if let Some([(name, _), _]) = named.windows(2).find(|pair| pair[0].0 == pair[1].0) {
        return Err(Refusal::new(
            Reason::RepeatedParameter,
            name,
            format!("{name} is given twice. Give it once."),
        ));
    }
    Ok((Parts(named), options))
}
