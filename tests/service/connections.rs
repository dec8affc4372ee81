//! Clients that stall, trickle or lose their download.

use std::io::{self, Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use crate::support::{Server, square};

/// Everything that the server sends before it hangs up.
fn answer_to(server: &Server, bytes: &str) -> String {
    let mut stream = TcpStream::connect(&server.address).unwrap();
    stream.set_read_timeout(Some(Duration::from_secs(20))).unwrap();
    stream.write_all(bytes.as_bytes()).unwrap();
    io::read_to_string(stream).unwrap()
}

#[test]
fn idle_and_slow_connections_are_closed() {
    let server = Server::start(&["--idle-timeout", "200ms", "--transfer-timeout", "200ms"]);
    assert_eq!(answer_to(&server, ""), "");
    assert_eq!(answer_to(&server, "GET /health HTTP/1.1\r\nHost: loc"), "");
    assert!(
        answer_to(&server, "GET /health HTTP/1.1\r\nHost: localhost\r\n\r\n")
            .starts_with("HTTP/1.1 200")
    );
    let unfinished =
        answer_to(&server, "POST /solve HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{");
    assert!(
        unfinished.starts_with("HTTP/1.1 408") && unfinished.contains("problem+json"),
        "{unfinished}"
    );
    // Waiting for a job is not idling.
    let job = server.submit(square(4096));
    assert_eq!(server.with("Prefer", "wait=0.6").get(&job).expect(200).json()["state"], "running");
}

#[test]
fn an_oversized_body_is_refused_before_it_is_sent() {
    let server = Server::start(&[]);
    let request = "POST /jobs HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99999999999\r\n\r\n";
    assert!(answer_to(&server, request).starts_with("HTTP/1.1 413"));
}

#[test]
fn clients_that_stop_reading_hold_up_nobody() {
    let server = Server::start(&["--threads", "1"]);
    let job = server.run(square(500));
    let whole = server.result(&job, "format=csv").body;
    let mut stalled: Vec<_> = (0..24)
        .map(|index| {
            server.open(
                "GET",
                &format!("{job}/result?format={}", ["csv", "json", "npz"][index % 3]),
                b"",
            )
        })
        .collect();
    let _direct = server.open("GET", "/grid?alpha=0:1:500&rho=0:1:500", b"");

    let other = server.run(square(1300));
    server.result(&other, "fields=phase").expect(200);
    server.delete(&other).expect(204);
    let log = server.directory.path().join("phaseline.sqlite-wal").metadata().unwrap().len();
    assert!(log < 34 << 20, "a reader is holding back checkpoints");

    let mut resumed = Vec::new();
    stalled[0].1.read_to_end(&mut resumed).unwrap();
    assert!(resumed == whole);

    // What is left of a deleted job must not pass for all of it.
    server.delete(&job).expect(204);
    assert!(stalled[3].1.read_to_end(&mut Vec::new()).is_err());
}

#[test]
fn a_stalled_download_is_cut_off() {
    let server = Server::start(&["--transfer-timeout", "100ms"]);
    let (_, mut download) = server.open("GET", "/grid?alpha=0:1:500&rho=0:1:500", b"");
    server.process.log_with("stalled");
    assert!(download.read_to_end(&mut Vec::new()).is_err());
}
