//! Request headers that have a standard: `Prefer`, `Accept-Encoding` and `Last-Event-ID`.

use std::io::{BufRead, BufReader};

use serde_json::json;
use tempfile::TempDir;

use crate::support::form::{encode, fields};
use crate::support::rigged::{Rigged, VERSION_1, WAITS, gate, limits, wait_for_gate};
use crate::support::{Client, Server, square};

fn with_lines(client: &Client, name: &str, lines: &str) -> Client {
    lines.split('\n').fold(client.clone(), |client, line| client.with(name, line))
}

/// An upload shows how `Prefer` was read: it gets 202 for no wait, and else its result.
#[test]
fn prefer_is_read_by_its_grammar_and_ignored_where_malformed() {
    let server = Server::start(&[]);
    let form = encode(&fields("graph=a,b").collect());
    // On a bare connection, since the HTTP client would not send all of these.
    let status = |lines| {
        let client = with_lines(&server.multipart(), "Prefer", lines);
        let answer = BufReader::new(client.start_sending("POST /marginals", form.len(), &form));
        answer.lines().next().unwrap().unwrap()
    };
    for at_once in [
        "wait=0",
        "WAIT = \"0\"",
        "wait=0; unknown=1",
        "wait=0, wait=30",
        "handling=lenient\nwait=0",
        ",, note=\"a\\\"b\", wait=0",
        "note=\"é\", wait=0",
        "Respond-Async",
        "wait=soon, respond-async",
    ] {
        assert_eq!(status(at_once), "HTTP/1.1 202 Accepted", "{at_once}");
    }
    for to_the_end in [
        "wait=30, wait=0",
        "respond-async, wait=30",
        "respond-async, wait=1e999",
        "wait=0s",
        "wait 0",
        "wait:0",
        "wait",
        "wait=",
        "wait=-1",
        "wait=NaN",
        "wait=\"0",
        "note; wait=0",
        "note=\"a, wait=0, b\"",
        "respond-async=no",
        "=;,\"",
    ] {
        assert_eq!(status(to_the_end), "HTTP/1.1 200 OK", "{to_the_end}");
    }
    let malformed = server.with("Prefer", "wait=30s");
    malformed.get(&malformed.submit(square(2))).expect(200);
}

#[test]
fn the_coding_with_the_highest_q_value_is_used() {
    let server = Server::start(&[]);
    let grid = "/grid?alpha=0:1:3&rho=0.1";
    let plain = server.get(grid).expect(200).body;
    for (accepted, expected) in [
        ("gzip, zstd", "zstd"),
        ("gzip, br, zstd;q=0.5", "gzip"),
        ("gzip;q=0.501, zstd;q=0.5", "gzip"),
        ("zstd;q=0.1\nGZIP ; Q=0.2", "gzip"),
        ("zstd;Q=0.000, gzip;q=0.001", "gzip"),
        ("x-gzip", "gzip"),
        ("gzip;q=0.5, identity", ""),
        ("gzip, identity", "gzip"),
        ("*", "zstd"),
        ("*, gzip", "gzip"),
        ("*, zstd;q=0", "gzip"),
        ("*;q=0.5, identity", ""),
        ("*;q=0, gzip;q=0.1", "gzip"),
        ("identity;q=0, *;q=0.1", "zstd"),
        ("*;q=0", ""),
        ("br", ""),
        ("", ""),
        ("zstd;q=high, gzip;q=0.1", "gzip"),
        ("zstd;q=2, gzip;q=NaN", ""),
    ] {
        let reply = with_lines(&server, "Accept-Encoding", accepted).get(grid).expect(200);
        assert_eq!(reply.header("content-encoding"), expected, "{accepted}");
        let decoded = match expected {
            "zstd" => zstd::decode_all(&reply.body[..]).unwrap(),
            "gzip" => {
                let decoder = flate2::read::GzDecoder::new(&reply.body[..]);
                std::io::read_to_string(decoder).unwrap().into_bytes()
            }
            _ => reply.body,
        };
        assert!(decoded == plain, "{accepted}");
    }
}

/// The ids of a job's events, each read when it is asked for.
fn event_ids(client: &Client, job: &str) -> impl Iterator<Item = String> + use<> {
    let (reply, body) = client.open("GET", &format!("{job}/events"), b"");
    reply.expect(200);
    BufReader::new(body).lines().filter_map(|line| Some(line.unwrap().strip_prefix("id: ")?.into()))
}

#[test]
fn only_a_client_that_saw_the_final_event_is_told_to_stop() {
    const GATE: u32 = 7240;
    let directory = TempDir::new().unwrap();
    let start = || Rigged::start(directory.path(), VERSION_1, &limits(1));
    let service = start();
    let job = service.client.submit(json!({"x": WAITS, "gate": GATE}));
    wait_for_gate(GATE, |gate| gate.entered == 1);
    let running = event_ids(&service.client, &job).next().unwrap();

    let resumed = event_ids(&service.client.with("Last-Event-ID", &running), &job);
    gate(GATE, |gate| gate.is_open = true);
    let last = resumed.last().unwrap();

    let check = |client: &Client| {
        let latecomers = [&running[..], "junk"].map(|seen| client.with("Last-Event-ID", seen));
        for client in latecomers.iter().chain([client]) {
            assert_eq!(event_ids(client, &job).collect::<Vec<_>>(), [last.as_str()]);
        }
        client.with("Last-Event-ID", &last).get(&format!("{job}/events")).expect(204);
    };
    check(&service.client);
    drop(service);
    check(&start().client);
}

#[test]
fn a_cancelled_job_has_a_final_event_too() {
    const GATE: u32 = 7241;
    let directory = TempDir::new().unwrap();
    let service = Rigged::start(directory.path(), VERSION_1, &limits(1));
    let client = &service.client;
    let job = client.submit(json!({"x": WAITS, "gate": GATE}));
    wait_for_gate(GATE, |gate| gate.entered == 1);
    let running = event_ids(client, &job).next().unwrap();
    client.cancel(&job).expect(200);
    // No cell was finished in between, so only the state tells the two events apart.
    let last = event_ids(&client.with("Last-Event-ID", &running), &job).last().unwrap();
    client.with("Last-Event-ID", &last).get(&format!("{job}/events")).expect(204);
}
