//! Who gets in.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use rustix::process::Signal;
use serde_json::{Value, json};
use tempfile::{NamedTempFile, TempDir};

use crate::support::{Process, Server, complaint, printed, square};

const POINT: &str = "/solve?alpha=0.5&rho=0.3";
const LAB: &str = "\u{feff}# name token role\r\nfirst secret-of-first\r\n\r\n\
                   second\tsecret-of-second  # a comment\r\nroot secret-of-root admin\r\n\
                   wall secret-of-wall read";

fn lab(flags: &[&str]) -> (Server, NamedTempFile) {
    let file = NamedTempFile::new().unwrap();
    fs::write(&file, LAB).unwrap();
    (Server::start(&[&["--tokens", file.path().to_str().unwrap()], flags].concat()), file)
}

#[test]
fn an_open_service_answers_only_direct_loopback_requests() {
    let server = Server::start(&[]);
    for host in ["localhost", "LOCALHOST:80", "127.0.0.1:1", "[::1]:8080", "app.localhost"] {
        server.with("Host", host).get(POINT).expect(200);
    }
    for (name, value) in [
        ("Host", "rebound.example"),
        ("Host", "localhost.rebound.example"),
        ("Host", "127.0.0.1.rebound.example"),
        ("Forwarded", "for=192.0.2.1"),
        ("X-Forwarded-For", "192.0.2.1"),
        ("X-Forwarded-Proto", "https"),
    ] {
        let detail = server.with(name, value).get(POINT).problem(403, "host_not_allowed");
        assert!(detail.contains("--public-url"));
    }
}

#[test]
fn beyond_loopback_the_service_makes_a_token_and_keeps_it() {
    let directory = TempDir::new().unwrap();
    let start = || Process::start(directory.path(), &["--listen", "0.0.0.0:0"]);
    let first = start();
    let token =
        String::from_utf8(printed(&format!("token --data-dir {}", directory.path().display())))
            .unwrap();
    first.log_with(&format!("admin token: {token}"));
    assert_eq!(
        directory.path().join("admin-token").metadata().unwrap().permissions().mode() & 0o777,
        0o600
    );
    first.client.get(POINT).problem(401, "unauthorized");
    drop(first);

    let second = start();
    let admin = second.client.holding(token.trim()).with("Host", "lab.example");
    assert_eq!(admin.post("/jobs", square(2)).expect(202).json()["owner"], "admin");
    assert!(!second.log_with("answered").contains(token.trim()));
}

#[test]
fn only_no_auth_opens_a_public_service() {
    let public = ["--public-url", "https://lab.example"];
    Server::start(&public).get(POINT).problem(401, "unauthorized");
    let open = Server::start(&[public[0], public[1], "--no-auth"]);
    open.with("X-Forwarded-For", "192.0.2.1").with("Host", "lab.example").get(POINT).expect(200);
    let message = complaint(
        open.directory.path(),
        "serve --listen 127.0.0.1:0 --data-dir x --no-auth --tokens t",
        1,
    );
    assert!(message.contains("contradict"), "{message}");
}

#[test]
fn every_route_but_health_and_the_pages_needs_a_token() {
    let (server, _file) = lab(&[]);
    let specification = phaseline::http::openapi::document(phaseline::catalogue::CATALOGUE, None);
    for (path, operations) in
        specification["paths"].as_object().unwrap().iter().filter(|(path, _)| *path != "/health")
    {
        for method in operations.as_object().unwrap().keys() {
            let reply = server.send(&method.to_uppercase(), &path.replace(['{', '}'], ""), b"");
            reply.problem(401, "unauthorized");
            assert!(reply.header("www-authenticate").starts_with("Bearer"));
        }
    }
    for page in ["/health", "/docs", "/docs/swagger-ui-bundle.js", "/openapi.yaml"] {
        server.get(page).expect(200);
    }
    for wrong in [
        "Bearer",
        "Bearer secret-of-firs",
        "Bearer secret-of-firstt",
        "Basic secret-of-first",
        "secret-of-first",
    ] {
        server.with("Authorization", wrong).get(POINT).problem(401, "unauthorized");
    }
    server.with("Authorization", "bearer  secret-of-first").get(POINT).expect(200);
}

#[test]
fn everyone_reads_but_only_the_owner_or_an_admin_changes() {
    let (server, _file) = lab(&[]);
    let [first, second, root, wall] = ["first", "second", "root", "wall"]
        .map(|name| server.holding(&format!("secret-of-{name}")));
    let (job, twin) = (first.run(square(3)), second.run(square(3)));
    assert_eq!(wall.get("/jobs?owner=first").json()["jobs"][0]["links"]["self"], job);
    wall.result(&job, "").expect(200);
    wall.get("/grid?alpha=0,1.0&rho=1").expect(200);
    for refused in [wall.post("/jobs", square(4)), wall.post("/solve", "{}"), wall.delete(&job)] {
        refused.problem(403, "read_only");
    }
    second.cancel(&job).problem(403, "not_owner");
    second.delete(&job).problem(403, "not_owner");
    first.delete(&job).expect(204);
    first.result(&twin, "").expect(200);
    root.delete(&twin).expect(204);
}

#[test]
fn sighup_reloads_the_tokens_unless_the_file_is_broken() {
    let (server, file) = lab(&[]);
    fs::write(&file, "first secret-of-first\nthird secret-of-third boss\n").unwrap();
    server.process.signal(Signal::HUP);
    assert!(!server.process.log_with("line 2").contains("secret-of"));
    server.holding("secret-of-second").get(POINT).expect(200);

    fs::write(&file, "third secret-of-third\n").unwrap();
    server.process.signal(Signal::HUP);
    server.process.log_with("tokens reloaded");
    server.holding("secret-of-second").get(POINT).problem(401, "unauthorized");
    server.holding("secret-of-third").get(POINT).expect(200);
}

#[test]
fn a_bad_tokens_file_stops_the_start_and_names_the_line() {
    let directory = TempDir::new().unwrap();
    for (contents, cause) in [
        (&b"# nobody yet\n"[..], "holds no token"),
        (b"first secret-one\nsecond secret-one\n", "line 2: an earlier line has the same token"),
        (b"first admin\n", "line 1: the token is missing"),
        (b"first name secret-one\n", "line 1: the third word"),
        (b"first \"secret-one\"\n", "line 1: the token has a quote"),
        (b"# lab\rfirst secret-one\r", "line 1: lines must end in LF or CRLF"),
        (b"\xff\xfef\0 \0s\0", "UTF-8"),
    ] {
        fs::write(directory.path().join("tokens"), contents).unwrap();
        let message = complaint(
            directory.path(),
            "serve --listen 127.0.0.1:0 --data-dir . --tokens tokens",
            1,
        );
        assert!(message.contains(cause) && !message.contains("secret-one"), "{message}");
    }
}

#[test]
fn the_log_is_json_on_request_with_ids_and_without_tokens() {
    let (server, _file) = lab(&["--log-format", "json"]);
    server.get("/solve?access_token=secret-of-root").problem(401, "unauthorized");
    server.get("/secret-of-root").problem(401, "unauthorized");
    let reply =
        server.holding("secret-of-first").with("X-Request-Id", "from \"a\" proxy").get(POINT);
    assert_eq!(reply.header("x-request-id"), "from \"a\" proxy");
    let refused = server.holding("secret-of-nobody").get(POINT);

    let log = server.process.log_with(refused.header("x-request-id"));
    assert!(!log.contains("secret-of"), "{log}");
    let lines: Vec<Value> = log.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let line = lines.iter().find(|line| line["request_id"] == "from \"a\" proxy").unwrap();
    assert_eq!(
        [&line["route"], &line["status"], &line["caller"]],
        [&json!("/solve"), &json!(200), &json!("first")]
    );
}

#[test]
fn a_page_elsewhere_cannot_start_work_unseen() {
    let server = Server::start(&[]);
    for origin in ["https://elsewhere.example", "null", "http://127.0.0.1:1"] {
        server.with("Origin", origin).post("/jobs", square(2)).problem(403, "origin_not_allowed");
    }
    let fetch = |site, mode, destination| {
        server
            .with("Sec-Fetch-Site", site)
            .with("Sec-Fetch-Mode", mode)
            .with("Sec-Fetch-Dest", destination)
    };
    for embedding in [
        fetch("cross-site", "no-cors", "image"),
        fetch("same-site", "no-cors", "script"),
        fetch("cross-site", "navigate", "iframe"),
    ] {
        embedding.get(POINT).problem(403, "cross_site");
    }
    fetch("cross-site", "navigate", "document").post("/jobs", square(2)).problem(403, "cross_site");
    assert_eq!(server.get("/jobs").json()["jobs"], json!([]));

    fetch("cross-site", "navigate", "document").get(POINT).expect(200);
    fetch("same-origin", "cors", "empty")
        .with("Origin", &format!("http://{}", server.address))
        .submit(square(2));
}

#[test]
fn a_listed_origin_gets_cors_headers_even_on_errors() {
    let (server, _file) = lab(&[
        "--cors-origin",
        "https://Board.example:443/",
        "--cors-origin",
        "http://other.example",
    ]);
    let page = server.with("Origin", "https://board.example").with("Sec-Fetch-Site", "cross-site");
    let preflight = page
        .with("Access-Control-Request-Method", "DELETE")
        .send("OPTIONS", "/jobs/x", b"")
        .expect(200);
    assert!(preflight.header("access-control-allow-methods").contains("DELETE"));
    assert!(
        ["authorization", "prefer", "last-event-id"]
            .iter()
            .all(|name| preflight.header("access-control-allow-headers").contains(name))
    );
    for reply in [
        page.holding("secret-of-first").post("/jobs", square(2)).expect(202),
        page.get(POINT).expect(401),
    ] {
        assert_eq!(reply.header("access-control-allow-origin"), "https://board.example");
        assert!(reply.header("access-control-expose-headers").starts_with("location,retry-after"));
    }
    let stranger =
        server.with("Origin", "http://board.example").holding("secret-of-first").get(POINT);
    assert_eq!((stranger.status, stranger.header("access-control-allow-origin")), (403, ""));
}

#[test]
fn the_public_url_is_the_origin_and_the_prefix_of_links() {
    let (server, _file) = lab(&["--public-url", "https://lab.example/tools/phaseline/"]);
    let caller = server.holding("secret-of-first");
    let reply = caller.with("Origin", "https://lab.example").post("/jobs", square(2)).expect(202);
    let link = format!(
        "https://lab.example/tools/phaseline/jobs/{}",
        reply.json()["id"].as_str().unwrap()
    );
    assert_eq!(reply.header("location"), link);
    assert_eq!(reply.json()["links"]["result"], link + "/result");
    assert!(
        server.get("/openapi.yaml").text().contains("url: https://lab.example/tools/phaseline\n")
    );
    caller
        .with("Origin", &format!("http://{}", server.address))
        .get(POINT)
        .problem(403, "origin_not_allowed");
}
