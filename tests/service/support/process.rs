//! The real binary, serving on a free loopback port.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use tempfile::NamedTempFile;

use super::client::Client;

pub const BINARY: &str = env!("CARGO_BIN_EXE_phaseline");

pub struct Process {
    pub child: Child,
    /// Standard output and standard error together.
    pub log: NamedTempFile,
    pub client: Client,
}

/// Polls until `probe` gives something. The deadline only keeps a broken build from hanging.
#[track_caller]
pub fn eventually<T>(mut probe: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + Duration::from_secs(60);
    loop {
        if let Some(found) = probe() {
            return found;
        }
        assert!(Instant::now() < deadline, "it never happened");
        std::thread::sleep(Duration::from_millis(2));
    }
}

impl Process {
    pub fn start(data_dir: &Path, flags: &[&str]) -> Self {
        Self::start_as(Command::new(BINARY), data_dir, flags)
    }

    pub fn start_as(mut command: Command, data_dir: &Path, flags: &[&str]) -> Self {
        let log = NamedTempFile::new().unwrap();
        let sink = || File::options().append(true).open(log.path()).unwrap();
        command.env_clear().env("PHASELINE_LISTEN", "127.0.0.1:0");
        command.arg("serve").arg("--data-dir").arg(data_dir).args(flags);
        let child = command.stdout(sink()).stderr(sink()).spawn().unwrap();
        let mut process = Self { child, log, client: Client::new("") };
        let port = eventually(|| {
            let text = fs::read_to_string(process.log.path()).unwrap();
            assert!(process.child.try_wait().unwrap().is_none(), "it exited: {text}");
            let (_, rest) = text.split_once("listening on http://")?.1.split_once(':')?;
            Some(rest.split_once(|c: char| !c.is_ascii_digit())?.0.to_owned())
        });
        process.client = Client::new(&format!("127.0.0.1:{port}"));
        process
    }
}

/// With SIGKILL, as `kill -9` does.
impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
