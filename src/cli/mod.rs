//! The command line. Results go to standard output; logs and progress bars to standard error.

mod checkpoint;
mod health;
mod help;
mod merge;
mod output;
pub mod progress;
mod report_files;
mod serve;
mod shards;
mod sweep;
mod tool;
mod words;

use std::error::Error;
use std::ffi::OsString;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand};
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

use crate::catalogue::{CATALOGUE, Halt, Progressing, TOOLS, Tool, find_tool};
use crate::grid::Stop;
use crate::http::{admin_token, openapi};
use crate::parameter::Refusal;
use crate::parse::{Axes, Pairs, read_request};
use crate::write::point_json;

type Outcome<T = ()> = Result<T, Box<dyn Error + Send + Sync>>;

/// When can a sparse signal be recovered, and how well?
#[derive(Parser)]
#[command(name = "phaseline", version, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Run the HTTP service
    Serve(serve::Arguments),
    /// Solve one point and print it as JSON
    #[command(after_help = help::models(|model| model.point_example))]
    Solve {
        /// The parameters, as alpha=0.5 rho=0.3
        #[arg(value_name = "NAME=VALUE")]
        pairs: Vec<String>,
        #[command(flatten)]
        threads: ThreadsArgument,
    },
    /// Compute a grid, with no server
    #[command(after_help = help::models(|model| model.grid_example))]
    Sweep(sweep::Arguments),
    /// Join the parts that sweep --shard wrote
    Merge(merge::Arguments),
    /// Print the admin token that the service made at its first start
    Token(DataDirArgument),
    /// Exit with 0 if a service answers on its address
    Health(serve::ListenArgument),
    /// Print the OpenAPI document
    Openapi,
}

#[derive(Args)]
struct DataDirArgument {
    /// Where jobs are stored [default: phaseline in the user's data directory]
    #[arg(long, env = "PHASELINE_DATA_DIR", value_name = "DIR")]
    data_dir: Option<PathBuf>,
}

impl DataDirArgument {
    fn path(&self) -> Outcome<PathBuf> {
        let default = || dirs::data_local_dir().map(|directory| directory.join("phaseline"));
        Ok(self
            .data_dir
            .clone()
            .or_else(default)
            .ok_or("this user has no home: give --data-dir")?)
    }
}

#[derive(Args)]
struct ThreadsArgument {
    /// How many cores the work may use at once [default: one for each core]
    #[arg(long, env = "PHASELINE_THREADS", value_name = "N", value_parser = clap::value_parser!(u16).range(1..=4096))]
    threads: Option<u16>,
}

impl ThreadsArgument {
    fn count(&self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        self.threads.map_or_else(cores, usize::from)
    }
}

/// The exit status: 2 for a bad request, as for bad usage, 3 if a solver did not converge, and
/// 1 for any other failure.
pub fn main(words: impl IntoIterator<Item = OsString>) -> u8 {
    match parse_and_run(words) {
        Ok(()) => 0,
        // The reader, such as `head`, has all that it wants.
        Err(error) if error.downcast_ref().is_some_and(is_broken_pipe) => 0,
        Err(error) => {
            eprintln!("error: {error}");
            let is_bad_request =
                error.is::<Refusal>() || matches!(error.downcast_ref(), Some(Halt::NoSolution(_)));
            if is_bad_request {
                2
            } else if error.is::<tool::NotConverged>() {
                3
            } else {
                1
            }
        }
    }
}

fn is_broken_pipe(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}

/// Each tool is a subcommand too.
fn parse_and_run(words: impl IntoIterator<Item = OsString>) -> Outcome {
    let subcommand = |tool: &Tool| {
        let command = tool::Arguments::augment_args(clap::Command::new(tool.name));
        command
            .about(tool.summary.trim_end_matches('.'))
            .after_help(help::tool(tool))
            .display_order(3)
    };
    let matches = Cli::command().subcommands(TOOLS.iter().map(subcommand)).get_matches_from(words);
    match matches.subcommand().and_then(|(name, own)| Some((find_tool(name)?, own))) {
        Some((tool, own)) => tool::run(tool, &tool::Arguments::from_arg_matches(own)?),
        None => run(Cli::from_arg_matches(&matches)?.command),
    }
}

fn run(command: Command) -> Outcome {
    match command {
        Command::Serve(arguments) => serve::run(arguments),
        Command::Solve { pairs, threads } => solve(&pairs, threads.count()),
        Command::Sweep(arguments) => sweep::run(&arguments),
        Command::Merge(arguments) => merge::run(&arguments),
        Command::Token(directory) => {
            let hint = "The service makes one when it first needs a token and has no --tokens file";
            let token =
                admin_token(&directory.path()?).map_err(|error| format!("{error}. {hint}"))?;
            print(format!("{token}\n").as_bytes())
        }
        Command::Health(address) => health::run(&address.listen),
        Command::Openapi => print(openapi::yaml(CATALOGUE, None).as_bytes()),
    }
}

fn solve(words: &[String], threads: usize) -> Outcome {
    let pairs = Pairs::from_words(words.iter().map(String::as_str))?;
    let request =
        read_request(CATALOGUE, pairs, Axes::Refused("For a grid, use phaseline sweep."))?;
    let (point, stop) = (Progressing::new(request), Stop::default());
    let endings = point
        .turns(|_| true)
        .par_bridge()
        .filter_map(|turn| point.take_turn(turn, &stop).transpose());
    let pool = ThreadPoolBuilder::new().num_threads(threads.min(point.turns_per_tile())).build()?;
    let mut finished: Vec<_> = pool.install(|| endings.collect::<Result<_, _>>())?;
    let (_, columns) = finished.pop().expect("a last turn");
    print(&point_json(&point.request, &columns))
}

fn print(bytes: &[u8]) -> Outcome {
    Ok(io::stdout().write_all(bytes)?)
}
