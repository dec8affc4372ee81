//! A job's endings, stepped through with a rigged model.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;

use serde_json::json;
use tempfile::TempDir;

use crate::support::rigged::{
    PANICS, Rigged, VERSION_1, VERSION_2, WAITS, gate, limits, wait_for_gate,
};

#[test]
fn cancelling_interrupts_a_cell_that_would_never_end() {
    let directory = TempDir::new().unwrap();
    let service = Rigged::start(directory.path(), VERSION_1, &limits(1));
    let client = &service.client;
    let job = client.submit(json!({"x": [1, WAITS, 2], "gate": 201}));
    wait_for_gate(201, |gate| gate.entered == 2);
    assert_eq!(client.get("/jobs?state=running").json()["jobs"][0]["links"]["self"], job);

    assert_eq!(client.cancel(&job).json()["state"], "cancelled");
    wait_for_gate(201, |gate| gate.left == 2);
    let fields = client.result(&job, "partial=true&fields=y").json()["fields"].take();
    assert_eq!(fields, json!({"y": [1.0, null, null], "computed": [true, false, false]}));

    gate(201, |gate| gate.is_open = true);
    let again = client.run(json!({"x": [1, WAITS, 2], "gate": 201}));
    assert_eq!(gate(201, |gate| gate.entered), 4, "the first cell is not computed again");
    client.delete(&again).expect(204);
    assert_eq!(client.result(&job, "partial=true&fields=y").json()["fields"], fields);
}

#[test]
fn a_panic_fails_its_own_job_and_no_other() {
    let directory = TempDir::new().unwrap();
    let service = Rigged::start(directory.path(), VERSION_1, &limits(1));
    let client = &service.client;
    let job = client.submit(json!({"x": [1, PANICS, 2], "gate": 0}));
    let failed = client.wait(&job);
    assert_eq!([&failed["state"], &failed["error"]["code"]], ["failed", "solver_panicked"]);
    assert!(failed["error"]["detail"].as_str().unwrap().contains("unlucky"));
    assert_eq!(client.result(&job, "partial=true").json()["fields"]["y"], json!([1.0, null, null]));
    client.post("/grid", json!({"x": [1, PANICS], "gate": 0})).problem(500, "solver_panicked");
    client.run(json!({"x": [1, 2], "gate": 0}));
}

#[test]
fn tiles_of_different_solver_versions_are_never_mixed() {
    let directory = TempDir::new().unwrap();
    let old = Rigged::start(directory.path(), VERSION_1, &limits(1));
    let (whole, halted) = (json!({"x": [1, 2], "gate": 0}), json!({"x": [1, WAITS], "gate": 202}));
    let (finished, unfinished) = (old.client.run(&whole), old.client.submit(&halted));
    wait_for_gate(202, |gate| gate.entered == 2);
    drop(old);

    let new = Rigged::start(directory.path(), VERSION_2, &limits(1));
    let client = &new.client;
    let failed = client.get(&unfinished).json();
    assert_eq!([&failed["state"], &failed["error"]["code"]], ["failed", "solver_changed"]);
    let part = client.result(&unfinished, "partial=true").json();
    assert_eq!([&part["solver_version"], &part["fields"]["y"]], [&json!(1), &json!([1.0, null])]);
    assert_eq!(client.result(&finished, "").json()["solver_version"], 1);
    assert_eq!(client.result(&client.run(&whole), "").json()["solver_version"], 2);

    gate(202, |gate| gate.is_open = true);
    client.run(&halted);
    assert_eq!(gate(202, |gate| gate.entered), 4, "both cells are computed again");
}

#[test]
fn a_direct_grid_stops_when_its_caller_hangs_up() {
    let directory = TempDir::new().unwrap();
    let service = Rigged::start(directory.path(), VERSION_1, &limits(1));
    let mut stream = TcpStream::connect(&service.client.address).unwrap();
    write!(stream, "GET /grid?x={WAITS},{WAITS}&gate=203 HTTP/1.1\r\nHost: localhost\r\n\r\n")
        .unwrap();
    wait_for_gate(203, |gate| gate.entered == 1);
    drop(stream);
    wait_for_gate(203, |gate| gate.left == 1);
    service.client.run(json!({"x": 1, "gate": 0}));
    assert_eq!(gate(203, |gate| gate.entered), 1);
    assert_eq!(service.client.get("/jobs").json()["jobs"].as_array().unwrap().len(), 1);
}

#[test]
fn a_quiet_event_stream_has_heartbeats_and_ends_when_the_job_is_deleted() {
    let directory = TempDir::new().unwrap();
    let service = Rigged::start(directory.path(), VERSION_1, &limits(1));
    let job = service.client.submit(json!({"x": WAITS, "gate": 204}));
    let (_, reader) = service.client.open("GET", &format!("{job}/events"), b"");
    let mut lines = BufReader::new(reader).lines().map(Result::unwrap);
    assert!(lines.any(|line| line.starts_with(':')));
    service.client.delete(&job).expect(204);
    assert!(
        lines.filter(|line| line.starts_with("data:")).last().unwrap().contains(r#""cancelled""#)
    );
}
