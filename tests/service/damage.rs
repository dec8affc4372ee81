//! A store whose file has been overwritten in places, and what is left in it of a deleted upload.

use std::fs;
use std::path::Path;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rustix::process::Signal;
use tempfile::TempDir;

use crate::support::form::encode;
use crate::support::{Process, Server, done, square};

fn stop_cleanly(mut server: Process) {
    server.signal(Signal::TERM);
    server.child.wait().unwrap();
}

fn find(bytes: &[u8], wanted: &[u8]) -> Option<usize> {
    bytes.windows(wanted.len()).position(|window| window == wanted)
}

fn change_store(directory: &Path, change: impl FnOnce(&mut [u8])) {
    let path = directory.join("phaseline.sqlite");
    let mut bytes = fs::read(&path).unwrap();
    change(&mut bytes);
    fs::write(path, bytes).unwrap();
}

#[test]
fn damaged_cells_are_never_served_and_only_they_are_computed_again() {
    let directory = TempDir::new().unwrap();
    let random = &mut ChaCha8Rng::seed_from_u64(0);
    let server = Process::start(directory.path(), &[]);
    let job = server.client.run(square(300));
    let whole = server.client.result(&job, "format=npz").body;
    stop_cleanly(server);
    let sound = fs::read(directory.path().join("phaseline.sqlite")).unwrap();

    let mut reported = 0;
    for trial in 0..12 {
        // A bit, a sector, and the start of a page, which is where the next page is named.
        let (length, unit) = [(1, 1), (512, 1), (512, 16_384)][trial % 3];
        let start = random.random_range(sound.len() / 4..sound.len() - length) / unit * unit;
        let mut damaged = sound.clone();
        damaged[start..start + length].iter_mut().for_each(|byte| *byte ^= 16);
        fs::write(directory.path().join("phaseline.sqlite"), damaged).unwrap();

        let server = Process::start(directory.path(), &[]);
        let client = &server.client;
        let reply = client.result(&job, "format=npz");
        if reply.status == 200 {
            assert!(reply.body == whole, "{trial}");
        } else {
            reported += 1;
            assert!(reply.problem(500, "storage_failed").contains("Submit it again"), "{trial}");
            let failed = client.get(&job).json();
            assert!(
                failed["state"] == "failed" && (1..90_000).contains(&done(&failed)),
                "{failed}"
            );
            let again = client.run(square(300));
            assert_eq!(client.metric("cells_total") as u64, 90_000 - done(&failed));
            assert!(client.result(&again, "format=npz").body == whole, "{trial}");
        }
        stop_cleanly(server);
    }
    assert!(reported >= 8, "{reported}");
}

/// Its result is stored in several pieces.
fn secret_graph() -> Vec<u8> {
    let long = "x".repeat(800);
    let edges =
        (0..3000).map(|node| format!("patient-{node}-{long} patient-{}\n", node / 2 + 3000));
    encode(&vec![("graph", edges.collect::<String>().into()), ("algorithm", b"greedy".into())])
}

#[test]
fn a_damaged_upload_or_axis_is_reported_and_sending_it_again_mends_it() {
    let directory = TempDir::new().unwrap();
    let upload =
        |server: &Process| server.client.multipart().send("POST", "/communities", &secret_graph());
    let server = Process::start(directory.path(), &[]);
    let (sound, job) = (upload(&server).expect(200).body, server.client.run(square(77)));
    stop_cleanly(server);
    change_store(directory.path(), |bytes| {
        bytes[find(bytes, b"patient-1234").unwrap()] = b'P';
        bytes[find(bytes, br#""stop":1"#).unwrap() + 7] = b'2';
    });

    let server = Process::start(directory.path(), &[]);
    upload(&server).problem(500, "storage_failed");
    assert!(upload(&server).expect(200).body == sound);
    server.client.result(&job, "format=png").problem(500, "storage_failed");
    let again = server.client.run(square(77));
    assert_eq!(server.client.result(&again, "").json()["axes"][0]["values"][76], 1.0);
}

#[test]
fn a_deleted_upload_leaves_no_name_in_any_file() {
    let server = Server::start(&[]);
    let has_names = || {
        let files = fs::read_dir(server.directory.path())
            .unwrap()
            .flat_map(|entry| fs::read(entry.unwrap().path()));
        files.into_iter().any(|bytes| find(&bytes, b"patient-").is_some())
    };
    for form in [secret_graph(), encode(&vec![("graph", b"patient-7 patient-9\n".into())])] {
        let reply = server.multipart().send("POST", "/communities", &form).expect(200);
        // Its pages are then not the file's last, which shrinking would cut off.
        server.run(square(form.len().min(200)));
        assert!(has_names());
        server.delete(reply.header("location")).expect(204);
        assert!(!has_names());
    }
}

#[test]
fn deleting_a_large_upload_spares_a_hard_link_to_its_file() {
    let server = Server::start(&[]);
    let text = format!("a b\n# {}\n", "x".repeat(9 << 20));
    let form = encode(&vec![("graph", text.clone().into())]);
    let reply = server.multipart().send("POST", "/communities", &form).expect(200);
    let job = reply.header("location");
    let folder = server.directory.path().join("uploads").join(job.trim_start_matches("/jobs/"));
    let backup = server.directory.path().join("backup");
    fs::hard_link(folder.join("graph"), &backup).unwrap();
    server.delete(job).expect(204);
    assert!(!folder.exists() && fs::read(backup).unwrap() == text.as_bytes());
}
