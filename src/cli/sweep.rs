//! `phaseline sweep`: a grid on rayon, straight to a file.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use super::output::{Output, choose_format};
use super::{Outcome, ThreadsArgument};
use crate::formats::{Format, Header, Options, Table, encode};
use crate::grid::{Spool, Stop};
use crate::input::{Axes, Pairs, read_request};
use crate::models::{CATALOGUE, Request};

#[derive(Args)]
pub struct Arguments {
    /// The parameters. An axis is a list (0.1,0.2) or a range (0:1:50, 1e-6:1:50:log).
    /// fields=mse,phase selects fields, and format=csv sets the format. Pictures also take
    /// color_scale=linear|log, vmin, vmax, width, height, transpose=true, plot=map|lines and at=noise:0.01
    #[arg(value_name = "NAME=VALUE")]
    pairs: Vec<String>,
    /// The file to write; its extension (json, csv, npz, png, svg) picks the format [default: JSON on standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    threads: ThreadsArgument,
}

pub fn run(arguments: &Arguments) -> Outcome {
    let mut pairs = Pairs::from_words(arguments.pairs.iter().map(String::as_str))?;
    let mut options = pairs.split_off(Options::NAMES);
    let request = read_request(CATALOGUE, pairs, Axes::Allowed)?;
    let path = arguments.output.as_deref().filter(|path| *path != Path::new("-"));
    let format = Format::ALL[choose_format(&mut options, path, &Format::ALL.map(Format::name))?];
    let header = Header::from(&request);
    let options = Options::read_for(format, options, &header, CATALOGUE)?;
    let output = Output::prepare(path)?;

    let spool = Spool::new(request.layout(), options.fields.clone(), &output.directory());
    let pool = rayon::ThreadPoolBuilder::new().num_threads(arguments.threads.count()).build()?;
    let unconverged = pool.install(|| compute(&request, &spool))?;
    let table = Table::new(header, Arc::new(spool), &options);
    let written =
        ProgressBar::no_length().with_style(ProgressStyle::with_template("{bytes} written")?);
    let counter = if path.is_some() { written.clone() } else { ProgressBar::hidden() };
    let count = move |chunk: &std::io::Result<Vec<u8>>| {
        counter.inc(chunk.as_ref().map_or(0, Vec::len) as u64)
    };
    output.write(Box::new(encode(table, options).inspect(count)))?;
    written.finish_and_clear();
    if unconverged > 0 {
        eprintln!("warning: {unconverged} cells did not converge, and are undefined");
    }
    Ok(())
}

/// Returns how many cells did not converge.
fn compute(request: &Request, spool: &Spool) -> Outcome<usize> {
    let (layout, stop) = (request.layout(), Stop::default());
    let style =
        ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} cells, {eta} left")?;
    let bar = ProgressBar::new(layout.cells() as u64).with_style(style);
    let tiles = (0..layout.tiles()).into_par_iter().with_max_len(1).map(|tile| {
        let columns = request.compute(tile, &stop)?;
        spool.insert(tile, &columns).map_err(|error| format!("cannot hold the grid: {error}"))?;
        bar.inc(layout.cells_of(tile).len() as u64);
        Ok(columns.unconverged)
    });
    let unconverged = tiles.sum();
    bar.finish();
    unconverged
}
