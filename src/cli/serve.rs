//! `phaseline serve`: from flags to a running service, and from a signal to a clean stop.

use std::io::{self, IsTerminal};
use std::net::SocketAddr;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use bytesize::ByteSize;
use clap::builder::BoolishValueParser;
use clap::{Args, ValueEnum};
use rustix::process::{Resource, Rlimit, Signal, getrlimit, setrlimit};
use sysinfo::{Pid, ProcessesToUpdate};
use tokio::net::TcpListener;
use tokio::signal::unix::{SignalKind, signal};
use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::EnvFilter;

use super::{DataDirArgument, Outcome, ThreadsArgument};
use crate::catalogue::CATALOGUE;
use crate::http::{Access, App, FOR_STRANGERS, Origin, PublicUrl, Site, Timeouts, Tokens, serve};
use crate::service::{DataDir, Limits, Service};

/// Twice the most that `/solve` admits by its estimate, so that a slow machine still answers that.
const PATIENCE: Duration = Duration::from_secs(10);
/// For the store, the log and the runtime, and for files that are open for a moment.
const FILES_OF_OUR_OWN: u64 = 64;
/// Each takes memory too.
const MOST_CONNECTIONS: u64 = 1 << 16;

#[derive(Args)]
pub struct ListenArgument {
    /// The address and port. Beyond loopback, callers need tokens
    #[arg(
        long,
        env = "PHASELINE_LISTEN",
        value_name = "ADDRESS",
        default_value = "127.0.0.1:8080"
    )]
    pub listen: String,
}

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    address: ListenArgument,
    #[command(flatten)]
    data_dir: DataDirArgument,
    #[command(flatten)]
    threads: ThreadsArgument,
    /// A file with lines of: name token [admin|read]. SIGHUP reads it again
    #[arg(long, env = "PHASELINE_TOKENS", value_name = "FILE")]
    tokens: Option<PathBuf>,
    /// Let in anyone who can reach the address, as an admin
    #[arg(long, env = "PHASELINE_NO_AUTH", value_parser = BoolishValueParser::new())]
    no_auth: bool,
    /// The service's address behind a reverse proxy, subpath included. Callers then need tokens
    #[arg(long, env = "PHASELINE_PUBLIC_URL", value_name = "URL")]
    public_url: Option<PublicUrl>,
    /// A site whose pages may call the service. Repeat it, or separate sites with commas
    #[arg(long, env = "PHASELINE_CORS_ORIGIN", value_name = "URL", value_delimiter = ',')]
    cors_origin: Vec<Origin>,
    /// The most jobs that may be queued or running
    #[arg(long, env = "PHASELINE_MAX_WAITING_JOBS", value_name = "N", default_value = "1000")]
    max_waiting_jobs: NonZeroUsize,
    /// The most that stored jobs may take, counting unfinished ones at their full size
    #[arg(long, env = "PHASELINE_DISK_BUDGET", value_name = "SIZE", default_value = "20GiB", value_parser = size)]
    disk_budget: ByteSize,
    /// The most memory that reading, solves and pictures in progress may hold together [default: half of the machine's, or of the process's cgroup's]
    #[arg(long, env = "PHASELINE_MEMORY_BUDGET", value_name = "SIZE", value_parser = size)]
    memory_budget: Option<ByteSize>,
    /// Delete each job this long after it ends, as 30days [default: never]
    #[arg(long, env = "PHASELINE_EXPIRE_AFTER", value_name = "TIME", value_parser = duration)]
    expire_after: Option<Duration>,
    /// The most points that /solve remembers, at under 1 kB each
    #[arg(long, env = "PHASELINE_CACHE_ENTRIES", value_name = "N", default_value_t = 50_000)]
    cache_entries: usize,
    /// How long a connection may take to send the headers of its next request
    #[arg(long, env = "PHASELINE_IDLE_TIMEOUT", value_name = "TIME", default_value = "30s", value_parser = duration)]
    idle_timeout: Duration,
    /// How long a JSON body may take to arrive, and an upload or a download may stall
    #[arg(long, env = "PHASELINE_TRANSFER_TIMEOUT", value_name = "TIME", default_value = "60s", value_parser = duration)]
    transfer_timeout: Duration,
    /// The form of the log on standard error. RUST_LOG sets its level
    #[arg(long, env = "PHASELINE_LOG_FORMAT", value_name = "FORMAT", default_value = "text")]
    log_format: LogFormat,
}

#[derive(Clone, Copy, ValueEnum)]
enum LogFormat {
    Text,
    Json,
}

fn size(text: &str) -> Result<ByteSize, String> {
    match text.parse::<ByteSize>()? {
        size if size.as_u64() >= 1024 => Ok(size),
        _ => Err("give a unit, as in 20GiB".into()),
    }
}

fn duration(text: &str) -> Result<Duration, String> {
    // Someone who wrote 6m for six months would lose every result after six minutes.
    if text.split(|c: char| !c.is_alphabetic()).any(|unit| unit.eq_ignore_ascii_case("m")) {
        return Err("m could be minutes or months: write min or months".into());
    }
    let century = Duration::from_hours(100 * 366 * 24);
    match humantime::parse_duration(text) {
        Ok(duration) if !duration.is_zero() && duration <= century => Ok(duration),
        Ok(_) => Err("it must be above 0 and at most 100 years".into()),
        Err(error) => Err(error.to_string()),
    }
}

pub fn run(arguments: Arguments) -> Outcome {
    let _log = start_logging(arguments.log_format);
    // Each connection takes a file, and the usual soft limit is 1024. Failing keeps that limit.
    let files = getrlimit(Resource::Nofile).maximum;
    let _ = setrlimit(Resource::Nofile, Rlimit { current: files, maximum: files });

    let runtime = tokio::runtime::Builder::new_multi_thread().enable_all().build()?;
    let app = runtime.block_on(serve_until_signalled(arguments))?;
    app.service.close();
    runtime.shutdown_timeout(Duration::from_secs(1));
    drop(app);
    tracing::info!("stopped");
    Ok(())
}

/// If standard error stops being read, lines are dropped: the log never holds up a request.
fn start_logging(format: LogFormat) -> WorkerGuard {
    let (writer, guard) =
        NonBlockingBuilder::default().buffered_lines_limit(16_384).finish(io::stderr());
    // The user's directives come last, and so refine or replace these.
    let asked = std::env::var("RUST_LOG").unwrap_or_default();
    let filter = EnvFilter::builder().parse_lossy(format!("info,rusqlite_migration=warn,{asked}"));
    let log =
        tracing_subscriber::fmt().with_env_filter(filter).with_target(false).with_writer(writer);
    match format {
        LogFormat::Text => log.with_ansi(io::stderr().is_terminal()).init(),
        LogFormat::Json => log.json().flatten_event(true).init(),
    }
    std::panic::set_hook(Box::new(|panic| tracing::error!(%panic, "a thread panicked")));
    guard
}

async fn serve_until_signalled(arguments: Arguments) -> Outcome<Arc<App>> {
    let [mut terminate, mut interrupt, mut hangup] = [
        signal(SignalKind::terminate())?,
        signal(SignalKind::interrupt())?,
        signal(SignalKind::hangup())?,
    ];
    // Caught, a limit on file size fails one write; uncaught, it kills the process.
    let _file_too_large = signal(SignalKind::from_raw(Signal::XFSZ.as_raw()))?;

    let directory = DataDir::lock(&arguments.data_dir.path()?)?;
    let listen = &arguments.address.listen;
    let listener = TcpListener::bind(listen).await.map_err(|error| {
        format!("cannot listen on {listen}: {error}. Give --listen another host:port")
    })?;
    let app = assemble(arguments, directory, listener.local_addr()?)?;
    let signalled = app.clone();
    tokio::spawn(async move {
        loop {
            tokio::select! {
                _ = hangup.recv() => reload(&signalled.access),
                _ = terminate.recv() => break,
                _ = interrupt.recv() => break,
            }
        }
        signalled.close();
    });
    serve(listener, app.clone()).await;
    Ok(app)
}

fn assemble(arguments: Arguments, directory: DataDir, address: SocketAddr) -> Outcome<Arc<App>> {
    let path = directory.path().to_owned();
    let is_private = address.ip().to_canonical().is_loopback()
        && arguments.public_url.is_none()
        && arguments.tokens.is_none();
    let access = match (&arguments.tokens, arguments.no_auth) {
        (Some(_), true) => {
            return Err("--tokens and --no-auth contradict each other: give one".into());
        }
        (Some(file), false) => Access::Tokens(Tokens::from_file(file)?),
        (None, _) if is_private => Access::Open,
        (None, true) => {
            tracing::warn!("--no-auth: anyone who can reach {address} can run and delete jobs");
            Access::Open
        }
        (None, false) => Access::Tokens(own_token(&path)?),
    };
    let limits = Limits {
        threads: arguments.threads.count(),
        cache_entries: arguments.cache_entries,
        waiting_jobs: arguments.max_waiting_jobs.get(),
        disk_bytes: arguments.disk_budget.as_u64(),
        memory_bytes: match arguments.memory_budget {
            Some(budget) => budget.as_u64(),
            None => total_memory()? / 2,
        },
        connections: most_connections(),
        is_shared: arguments.tokens.is_some(),
        patience: PATIENCE,
        expire_after: arguments.expire_after,
    };
    let service = Service::open(directory, CATALOGUE, &limits)?;
    let site = Site {
        public_url: arguments.public_url,
        cors_origins: arguments.cors_origin,
        loopback_only: is_private,
    };
    let timeouts = Timeouts { idle: arguments.idle_timeout, transfer: arguments.transfer_timeout };
    tracing::info!(data_dir = %path.display(), threads = limits.threads, "listening on http://{address}");
    Ok(App::new(service, access, site, timeouts))
}

fn total_memory() -> Outcome<u64> {
    let mut system = sysinfo::System::new().map_err(|error| {
        format!("cannot tell how much memory there is: {error}. Give --memory-budget")
    })?;
    system.refresh_memory();
    let own = Pid::from_u32(std::process::id());
    system.refresh_processes(ProcessesToUpdate::Some(&[own]), false);
    // The system's own is the root cgroup's, which is a container's but not a unit's or a Slurm job's.
    let cgroups = [system.cgroup_limits(), system.process(own).and_then(|own| own.cgroup_limits())];
    Ok(cgroups
        .iter()
        .flatten()
        .map(|limits| limits.total_memory)
        .fold(system.total_memory(), u64::min))
}

fn most_connections() -> u64 {
    let files = getrlimit(Resource::Nofile).current.unwrap_or(u64::MAX);
    files.saturating_sub(FILES_OF_OUR_OWN + FOR_STRANGERS).clamp(8, MOST_CONNECTIONS)
}

fn own_token(directory: &Path) -> Outcome<Tokens> {
    let (tokens, new_token) = Tokens::from_data_dir(directory)?;
    if let Some(token) = new_token {
        // On standard output, apart from the log.
        super::print(format!("admin token: {token}\n").as_bytes())?;
    }
    tracing::info!("callers need the admin token, which `phaseline token` prints");
    Ok(tokens)
}

fn reload(access: &Access) {
    if let Access::Tokens(tokens) = access {
        match tokens.reload() {
            Ok(count) => tracing::info!(count, "tokens reloaded"),
            Err(error) => tracing::error!(%error, "the old tokens stay in force"),
        }
    }
}
