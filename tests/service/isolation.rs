//! One owner's work beside another's, held at gates. Each gate stays shut while the other is served.

use std::time::Duration;

use phaseline::service::Limits;
use serde_json::json;
use tempfile::TempDir;

use crate::support::form::encode;
use crate::support::rigged::{IS_DEAF, Rigged, WAITS, gate, limits, wait_for_gate};
use crate::support::{Client, Server, eventually};

fn use_every_route(client: &Client, x: f64) {
    client.post("/solve", json!({"x": x, "gate": 0})).expect(200);
    client.post("/grid?format=png", json!({"x": [x, 1], "gate": 0})).expect(200);
    let job = client.run(json!({"x": [x, 1], "gate": 0}));
    client.result(&job, "format=csv").expect(200);
    let edge = encode(&vec![("graph", format!("a {x}\n").into())]);
    client.multipart().send("POST", "/communities", &edge).expect(200);
}

#[test]
fn b_is_served_on_one_thread_while_work_of_any_kind_holds_it_for_a() {
    let directory = TempDir::new().unwrap();
    let service = Rigged::shared(directory.path(), limits(1));
    let [a, b] = ["a", "b"].map(|token| service.client.holding(token));
    let kinds = ["/solve", "/grid", "/jobs"]
        .into_iter()
        .flat_map(|route| [(route, WAITS), (route, IS_DEAF)]);
    for (number, (route, x)) in (300..).zip(kinds) {
        let body = json!({"x": x, "gate": number}).to_string();
        let _waiting = a.start_sending(&format!("POST {route}"), body.len(), body.as_bytes());
        wait_for_gate(number, |gate| gate.entered == 1);
        use_every_route(&b, f64::from(number - 280));
        assert_eq!(gate(number, |gate| gate.left), 0);
        gate(number, |gate| gate.is_open = true);
        wait_for_gate(number, |gate| gate.left == 1);
    }
}

#[test]
fn a_job_is_queued_while_its_owners_threads_cannot_pause() {
    let directory = TempDir::new().unwrap();
    let service = Rigged::shared(directory.path(), limits(1));
    let a = service.client.holding("a");
    let deaf = a.submit(json!({"x": IS_DEAF, "gate": 310}));
    wait_for_gate(310, |gate| gate.entered == 1);
    let queued = a.submit(json!({"x": 1, "gate": 0}));
    assert_eq!(a.cancel(&deaf).json()["state"], "cancelled");
    let waited = a.with("Prefer", "wait=0.05").get(&queued).json();
    assert_eq!([&waited["state"], &waited["started_at"]], [&json!("queued"), &json!(null)]);
    gate(310, |gate| gate.is_open = true);
    assert_eq!(a.wait(&queued)["state"], "succeeded");
}

#[test]
fn a_point_stops_when_the_last_of_its_owners_callers_hangs_up_and_is_not_shared_before_it_ends() {
    let directory = TempDir::new().unwrap();
    let service = Rigged::shared(directory.path(), limits(2));
    let [a, b] = ["a", "b"].map(|token| service.client.holding(token));
    let line = format!("GET /solve?x={WAITS}&gate=311");
    let [first, second, other] = [&a, &a, &b].map(|client| client.start_sending(&line, 0, b""));
    wait_for_gate(311, |gate| gate.entered == 2);
    eventually(|| (a.metric("cache_hits_total") == 1.0).then_some(()));
    drop((first, other));
    wait_for_gate(311, |gate| gate.left == 1);
    use_every_route(&b, 2.0);
    assert_eq!(gate(311, |gate| gate.left), 1);
    drop(second);
    wait_for_gate(311, |gate| gate.left == 2);
    gate(311, |gate| gate.is_open = true);
    assert_eq!(a.get(&line[4..]).json()["result"]["y"], WAITS, "what was stopped is not cached");
}

#[test]
fn the_clock_ends_what_the_estimate_let_in_and_points_to_jobs() {
    let directory = TempDir::new().unwrap();
    let patience = Duration::from_millis(50);
    let service = Rigged::shared(directory.path(), Limits { patience, ..limits(1) });
    let a = service.client.holding("a");
    for (number, route, x) in
        [(312, "/solve", WAITS), (313, "/grid", WAITS), (314, "/solve", IS_DEAF)]
    {
        let detail = a.post(route, json!({"x": x, "gate": number})).problem(422, "too_costly");
        assert!(detail.contains("/jobs") && detail.contains("50ms"), "{detail}");
        gate(number, |gate| gate.is_open = x == IS_DEAF);
        wait_for_gate(number, |gate| gate.left == gate.entered);
    }
    let usage = a.get("/me").json()["usage"].take();
    assert!(usage["cpu_seconds"].as_f64().unwrap() >= 0.15, "{usage}");
}

fn ring(nodes: usize) -> Vec<u8> {
    let edges = (0..nodes)
        .flat_map(|node| [1, 2].map(|step| format!("{node} {}\n", (node + step) % nodes)));
    encode(&vec![
        ("graph", edges.collect::<String>().into()),
        ("algorithm", b"girvan-newman".into()),
    ])
}

#[test]
fn an_upload_is_cancelled_by_a_hang_up_unless_its_id_was_asked_for() {
    let server = Server::start(&[]);
    let (form, client) = (ring(1500), server.multipart());
    let newest_becomes = |state: &str| {
        eventually(|| (server.get("/jobs").json()["jobs"][0]["state"] == state).then_some(()));
    };
    let waiting = client.start_sending("POST /communities", form.len(), &form);
    newest_becomes("running");
    drop(waiting);
    newest_becomes("cancelled");

    let waiting = client.start_sending("POST /communities", form.len(), &form);
    newest_becomes("running");
    let job =
        client.with("Prefer", "respond-async").send("POST", "/communities", &form).expect(202);
    drop(waiting);
    let job = server.with("Prefer", "wait=0.3").get(job.header("location")).json();
    assert_eq!(job["state"], "running");
}

#[test]
fn a_hang_up_at_any_moment_of_an_upload_leaves_no_job_running() {
    let server = Server::start(&[]);
    for trial in 0..60 {
        let form = ring(1400 + trial);
        let waiting = server.multipart().start_sending("POST /communities", form.len(), &form);
        // Across the few milliseconds in which it is received, read and entered.
        std::thread::sleep(Duration::from_micros(300 * trial as u64));
        drop(waiting);
    }
    eventually(|| {
        let usage = server.get("/me").json()["usage"].take();
        (usage["waiting_jobs"] == 0 && usage["arriving_bytes"] == 0).then_some(())
    });
    assert_eq!(server.get("/jobs?state=succeeded").json()["jobs"], json!([]));
}

#[test]
fn a_picture_whose_boundary_takes_minutes_stops_at_a_hang_up() {
    let server = Server::start(&["--threads", "1"]);
    let job = server.run(json!({
        "model": "spin-glass", "degree": 3, "temperature": [1.0, 2.0], "external_field": "1.1:1.9:2",
    }));
    let drawing = server.start_sending(&format!("GET {job}/result?format=png&plot=map"), 0, b"");
    let memory = || server.get("/me").json()["usage"]["memory_bytes"].as_u64().unwrap();
    eventually(|| (memory() > 0).then_some(()));
    server.get("/solve?alpha=0.5&rho=0.2").expect(200);
    assert!(memory() > 0, "the point was answered beside it");
    drop(drawing);
    eventually(|| (memory() == 0).then_some(()));
}
