//! Each owner's share of the queue, the disk, memory and connections.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::process::Command;

use flate2::Compression;
use flate2::write::GzEncoder;
use phaseline::service::Limits;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::form::encode;
use crate::support::rigged::{Rigged, WAITS, limits};
use crate::support::{BINARY, Client, Process, eventually, lab_tokens};

const MIB: usize = 1 << 20;

fn lab(limits: Limits) -> (Rigged, [Client; 3], TempDir) {
    let directory = TempDir::new().unwrap();
    let service = Rigged::shared(directory.path(), limits);
    let clients = ["a", "b", "root"].map(|token| service.client.holding(token));
    (service, clients, directory)
}

fn usage(client: &Client) -> Value {
    client.get("/me").expect(200).json()["usage"].take()
}

fn graph(bytes: impl Into<Vec<u8>>) -> Vec<u8> {
    encode(&vec![("graph", bytes.into())])
}

fn upload_an_edge(client: &Client) {
    client.multipart().send("POST", "/communities", &graph("a b\n")).expect(200);
}

#[test]
fn one_owner_can_nearly_fill_the_queue_and_an_admin_sees_who_has() {
    let (_service, [a, b, root], _directory) = lab(Limits { waiting_jobs: 34, ..limits(1) });
    let job = |x: u32| json!({"x": WAITS + f64::from(x), "gate": 400});
    (0..32).for_each(|x| drop(a.submit(job(x))));
    assert!(a.post("/jobs", job(32)).problem(429, "queue_full").contains("32 of them yours"));
    b.run(json!({"x": 1, "gate": 0}));

    let me = a.get("/me").json();
    assert_eq!(
        [&me["name"], &me["role"], &me["usage"]["waiting_jobs"]],
        [&json!("a"), &json!("member"), &json!(32)]
    );
    a.get("/usage").problem(403, "not_admin");
    let all = root.get("/usage").expect(200).json();
    let waiting = |place: usize| {
        let owner = &all["owners"][place];
        json!([owner["name"], owner["usage"]["waiting_jobs"]])
    };
    assert_eq!([waiting(0), waiting(1)], [json!(["a", 32]), json!(["b", 0])]);
    assert_eq!(all["limits"]["waiting_jobs"], 34);
}

#[test]
fn an_upload_counts_for_the_bytes_that_have_come_and_not_for_those_promised() {
    let (_service, [a, b, root], _directory) = lab(Limits { disk_bytes: 34 << 20, ..limits(1) });
    let begin = |sent: usize| {
        a.multipart().start_sending(
            "POST /communities",
            31 * MIB,
            &graph(vec![b'#'; 31 * MIB])[..sent],
        )
    };
    let _headers_only: Vec<_> = (0..20).map(|_| begin(0)).collect();
    eventually(|| (usage(&a)["connections"].as_u64() > Some(20)).then_some(()));
    assert_eq!(usage(&a)["disk_bytes"], 0);

    let arriving = || root.get("/usage").json()["owners"][0]["usage"]["arriving_bytes"].as_u64();
    let nearly_whole = begin(30 * MIB);
    eventually(|| (arriving() > Some(28 << 20)).then_some(()));
    let refused = a.multipart().send("POST", "/communities", &graph(vec![b'#'; 4 * MIB]));
    assert!(refused.problem(507, "disk_budget").contains("still arriving"));
    upload_an_edge(&b);
    drop(nearly_whole);
    eventually(|| (arriving() == Some(0)).then_some(()));
}

#[test]
fn reading_keeps_to_the_memory_budget_however_small_the_file() {
    let (_service, [a, ..], _directory) = lab(Limits { memory_bytes: 32 << 20, ..limits(1) });
    let gzipped = |text: String| {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
        encoder.write_all(text.as_bytes()).unwrap();
        encoder.finish().unwrap()
    };
    let market =
        |size: &str| format!("%%MatrixMarket matrix coordinate real general\n{size} 1\n1 2 1\n");
    for (route, form) in [
        ("/communities", graph(market("900000 900000"))),
        ("/communities", graph(gzipped("a b\n".repeat(10 * MIB)))),
        ("/communities", graph(gzipped("a b\n".repeat(MIB)))),
        ("/factorize", encode(&vec![("Y", market("60000000 2").into())])),
    ] {
        assert!(
            a.multipart().send("POST", route, &form).problem(413, "too_large").contains("budget")
        );
    }
    // It needs far more than its size says, but fits.
    let form = graph(gzipped("a b\n".repeat(100_000)));
    assert_eq!(a.multipart().send("POST", "/communities", &form).expect(200).json()["edges"], 1);
    eventually(|| (usage(&a)["memory_bytes"] == 0).then_some(()));
}

#[test]
fn neither_an_owner_nor_silent_strangers_can_take_all_open_files() {
    let directory = TempDir::new().unwrap();
    let mut limited = Command::new("/bin/sh");
    limited.args(["-c", r#"ulimit -n 200 && exec "$0" "$@""#, BINARY]);
    let tokens = lab_tokens(directory.path());
    let server =
        Process::start_as(limited, directory.path(), &["--tokens", tokens.to_str().unwrap()]);
    let a = server.client.holding("a");
    let job =
        a.submit(json!({"model": "sensing-experiment", "alpha": 0.5, "rho": 0.2, "trials": 1e7}));

    let status = |stream: &mut TcpStream| {
        let mut line = [0; 12];
        stream.read_exact(&mut line).unwrap();
        String::from_utf8_lossy(&line[9..]).into_owned()
    };
    let follow = |_| {
        let mut stream = a.start_sending(&format!("GET {job}/events"), 0, b"");
        (status(&mut stream), stream)
    };
    let streams: Vec<_> = (0..220).map(follow).collect();
    let count = |wanted: &str| streams.iter().filter(|(status, _)| status == wanted).count();
    assert_eq!([count("200"), count("429")], [81, 139]);
    let _silent: Vec<_> = (0..220).map(|_| TcpStream::connect(&a.address).unwrap()).collect();

    let fresh = Client::new(&a.address);
    fresh.get("/health").expect(200);
    upload_an_edge(&fresh.holding("b"));
    assert!(!std::fs::read_to_string(server.log.path()).unwrap().contains("cannot accept"));
}

#[test]
fn a_result_counts_for_as_long_as_its_reader_stalls() {
    let (_service, [a, ..], _directory) = lab(limits(1));
    let long = "x".repeat(1000);
    let edges: String = (0..12_000).map(|node| format!("{node}{long} hub\n")).collect();
    let form = encode(&vec![("graph", edges.into()), ("algorithm", b"modularity".into())]);
    let stalled = a.multipart().start_sending("POST /communities", form.len(), &form);
    eventually(|| (usage(&a)["sending_bytes"].as_u64() > Some(12_000_000)).then_some(()));
    drop(stalled);
    eventually(|| (usage(&a)["sending_bytes"] == 0).then_some(()));
}
