//! Nobody loses a result: crashes, restarts, failed writes and old stores.

use std::fs::{self, File};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};
use rustix::process::Signal;
use serde_json::Value;
use tempfile::TempDir;

use crate::support::{
    BINARY, Process, Server, complaint, done, eventually, phaseline, printed, sha256, square,
};

fn undisturbed(side: usize) -> Vec<u8> {
    printed(&format!("sweep alpha=0:1:{side} rho=0:1:{side} format=npz"))
}

#[test]
fn jobs_killed_at_random_moments_end_with_the_same_bits() {
    let directory = TempDir::new().unwrap();
    let mut random = TestRng::from_seed(RngAlgorithm::ChaCha, &[3; 32]);
    let mut server = Process::start(directory.path(), &[]);
    let sides = [1000, 400];
    let jobs = sides.map(|side| server.client.submit(square(side)));
    let (mut seen, mut interruptions) = (0, 0);
    loop {
        // The first kill comes straight after the 202.
        drop(server);
        server = Process::start(directory.path(), &["--threads", ["1", "3"][interruptions % 2]]);
        let resumed = server.client.get(&jobs[0]).expect(200).json();
        assert!(done(&resumed) >= seen, "progress that was reported has been lost");
        if resumed["state"] == "succeeded" {
            break;
        }
        interruptions += 1;
        seen = done(&server.client.wait_for_cells(&jobs[0], done(&resumed) + 1));
        std::thread::sleep(Duration::from_micros(random.random_range(0..30_000)));
        if seen > 900_000 {
            server.client.wait(&jobs[0]);
        }
    }
    assert!(interruptions >= 3, "only {interruptions} kills struck the running job");
    for (job, side) in jobs.iter().zip(sides) {
        assert_eq!(server.client.wait(job)["state"], "succeeded");
        assert!(server.client.result(job, "format=npz").body == undisturbed(side));
    }
}

#[test]
fn sigterm_stops_cleanly_despite_open_streams_and_the_job_resumes() {
    let mut server = Server::start(&["--threads", "1"]);
    let (finished, job) = (server.run(square(500)), server.submit(square(4096)));
    let seen = done(&server.wait_for_cells(&job, 1));
    let _events = server.open("GET", &format!("{job}/events"), b"");
    let _unread = server.open("GET", &format!("{finished}/result"), b"");
    server.process.signal(Signal::TERM);
    assert!(eventually(|| server.process.child.try_wait().unwrap()).success());
    assert!(
        !server.directory.path().join("phaseline.sqlite-wal").exists(),
        "the store was not closed"
    );

    let restarted = Process::start(server.directory.path(), &[]);
    let resumed = restarted.client.get(&job).json();
    assert!(resumed["state"] == "running" && done(&resumed) >= seen, "{resumed}");
}

#[test]
fn a_failed_write_fails_one_job_and_a_resubmission_goes_on_from_it() {
    let directory = TempDir::new().unwrap();
    // The kernel refuses to grow any file past a few megabytes.
    let mut limited = Command::new("/bin/sh");
    limited.args(["-c", r#"ulimit -f 12000 && exec "$0" "$@""#, BINARY]);
    let server = Process::start_as(limited, directory.path(), &[]);
    let client = &server.client;
    let (small, large) = (client.run(square(20)), client.submit(square(800)));
    let failed = client.wait(&large);
    assert_eq!([&failed["state"], &failed["error"]["code"]], ["failed", "storage_failed"]);
    assert!(done(&failed) > 0);
    client.result(&large, "partial=true&fields=phase").expect(200);
    assert!(client.result(&small, "format=npz").body == undisturbed(20));
    client.run(square(21));
    drop(server);

    let server = Process::start(directory.path(), &[]);
    assert_eq!(server.client.get(&large).json(), failed);
    let again = server.client.run(square(800));
    assert_eq!(server.client.metric("cells_total") as u64, 640_000 - done(&failed));
    assert!(server.client.result(&again, "format=npz").body == undisturbed(800));
}

#[test]
fn cancelling_works_while_the_store_takes_no_writes() {
    let server = Server::start(&["--threads", "1"]);
    let job = server.submit(square(4096));
    let store =
        rusqlite::Connection::open(server.directory.path().join("phaseline.sqlite")).unwrap();
    let refusal = "CREATE TRIGGER refuse BEFORE UPDATE ON jobs WHEN new.state = 'cancelled'
                   BEGIN SELECT raise(ABORT, 'no room'); END";
    eventually(|| store.execute_batch(refusal).ok());
    assert_eq!(server.cancel(&job).expect(200).json()["state"], "cancelled");
    assert_eq!(server.get("/jobs?state=cancelled").json()["jobs"][0]["links"]["self"], job);

    let stored =
        || store.query_one("SELECT state FROM jobs", [], |row| row.get::<_, String>(0)).unwrap();
    assert_ne!(stored(), "cancelled");
    store.execute_batch("DROP TRIGGER refuse").unwrap();
    eventually(|| (stored() == "cancelled").then_some(()));
}

#[test]
fn a_second_server_is_refused_and_the_directory_is_private() {
    let parent = TempDir::new().unwrap();
    let first = Process::start(&parent.path().join("data"), &[]);
    let message = complaint(parent.path(), "serve --listen 127.0.0.1:0 --data-dir data", 1);
    assert!(message.contains("another phaseline server is using data"), "{message}");
    assert_eq!(parent.path().join("data").metadata().unwrap().permissions().mode() & 0o777, 0o700);
    first.client.run(square(2));
}

#[test]
fn a_newer_or_foreign_store_is_refused_untouched() {
    let directory = TempDir::new().unwrap();
    let path = directory.path().join("phaseline.sqlite");
    let refused = || {
        let before = fs::read(&path).unwrap();
        let message = complaint(directory.path(), "serve --listen 127.0.0.1:0 --data-dir .", 1);
        assert_eq!(fs::read(&path).unwrap(), before);
        message
    };
    rusqlite::Connection::open(&path).unwrap().pragma_update(None, "user_version", 999).unwrap();
    assert!(refused().contains("newer phaseline"));
    fs::write(&path, "not a database, but long enough to be taken for one\n".repeat(9)).unwrap();
    assert!(refused().contains("not a database"));
}

/// Each folder holds a store and what the version that wrote it served from it. None ever changes.
#[test]
fn every_released_store_opens_whole() {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
    let folders = fs::read_dir(fixtures).unwrap().map(|entry| entry.unwrap().path());
    let folders: Vec<_> = folders.filter(|path| path.join("served.json").exists()).collect();
    assert!(!folders.is_empty());
    for folder in folders {
        let directory = TempDir::new().unwrap();
        let mut packed =
            flate2::read::GzDecoder::new(File::open(folder.join("phaseline.sqlite.gz")).unwrap());
        let mut store = File::create(directory.path().join("phaseline.sqlite")).unwrap();
        std::io::copy(&mut packed, &mut store).unwrap();
        if folder.join("uploads").exists() {
            let copied = Command::new("cp")
                .arg("-R")
                .arg(folder.join("uploads"))
                .arg(directory.path())
                .status();
            assert!(copied.unwrap().success());
        }
        let server = Process::start(directory.path(), &[]);
        let expected: Vec<Value> =
            serde_json::from_slice(&fs::read(folder.join("served.json")).unwrap()).unwrap();
        assert_eq!(
            server.client.get("/jobs").json()["jobs"].as_array().unwrap().len(),
            expected.len()
        );
        for served in expected {
            check_served(&server, &served);
        }
    }
}

fn check_served(server: &Process, served: &Value) {
    let path = served["job"]["links"]["self"].as_str().unwrap();
    let job = server.client.wait(path);
    if served["job"]["finished_at"].is_null() {
        // It resumes, unless its solver has changed since.
        assert!(job["state"] == "succeeded" || job["error"]["code"] == "solver_changed", "{job}");
    } else {
        for (key, value) in served["job"].as_object().unwrap() {
            assert_eq!(&job[key], value, "{key} of {path}");
        }
    }
    if let Some(results) = served["sha256_of_results"].as_object() {
        for (format, expected) in results {
            let result = server.client.result(path, &format!("format={format}")).expect(200);
            assert_eq!(expected, &sha256(&result.body), "{format} of {path}");
            // Version 2 had no NPZ to offer.
            server.client.result(path, "format=npz").expect(200);
        }
        return;
    }
    let csv = server.client.result(path, "partial=true&format=csv").expect(200).text();
    let stored_rows: String =
        csv.split_inclusive('\n').take(1 + done(&served["job"]) as usize).collect();
    assert_eq!(served["sha256_of_stored_rows"], sha256(stored_rows.as_bytes()), "{path}");
}

/// Each folder holds a sweep's parts, and what the version that wrote them merged them to.
#[test]
fn every_released_shard_part_merges() {
    let folders =
        fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/parts-1")).unwrap();
    let folders: Vec<_> = folders.map(|entry| entry.unwrap().path()).collect();
    assert!(!folders.is_empty());
    for folder in folders {
        assert_eq!(
            phaseline(&folder, "merge . format=csv").stdout,
            fs::read(folder.join("merged.csv")).unwrap()
        );
    }
}
