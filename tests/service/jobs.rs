//! Jobs on the real binary: identity, listing, events, limits and storage.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::support::{Server, done, eventually, square};

#[test]
fn a_job_is_accepted_once_and_then_found_again() {
    let server = Server::start(&[]);
    let first =
        server.with("Prefer", "respond-async, wait=30").post("/jobs", square(20)).expect(202);
    let job = first.json();
    assert_eq!(
        [&job["state"], &job["owner"], &job["error"]],
        [&json!("succeeded"), &json!("local"), &Value::Null]
    );
    assert_eq!(job["progress"], json!({"done": 400, "total": 400, "unconverged": 0}));
    assert_eq!(job["links"]["self"], first.header("location"));
    let times = ["created_at", "started_at", "finished_at"];
    assert!(
        times
            .map(|name| humantime::parse_rfc3339(job[name].as_str().unwrap()).unwrap())
            .is_sorted()
    );
    assert_eq!(server.get(first.header("location")).json(), job);
    server.get(job["links"]["result"].as_str().unwrap()).expect(200);

    assert_eq!(server.post("/jobs", &job["params"]).expect(200).json(), job);
    assert_eq!(server.cancel(first.header("location")).expect(200).json(), job);
}

#[test]
fn concurrent_identical_submissions_make_one_job() {
    let server = Server::start(&[]);
    let barrier = std::sync::Barrier::new(16);
    let submit = || {
        barrier.wait();
        server.post("/jobs", square(300))
    };
    let replies: Vec<_> = std::thread::scope(|scope| {
        let callers: Vec<_> = (0..16).map(|_| scope.spawn(submit)).collect();
        callers.into_iter().map(|caller| caller.join().unwrap()).collect()
    });
    let count = |status| replies.iter().filter(|reply| reply.status == status).count();
    assert_eq!((count(202), count(200)), (1, 15));
    assert_eq!(
        replies.iter().map(|reply| reply.header("location")).collect::<HashSet<_>>().len(),
        1
    );
    assert_eq!(server.get("/jobs").json()["jobs"].as_array().unwrap().len(), 1);
}

#[test]
fn the_list_is_newest_first_filtered_and_paged() {
    let server = Server::start(&[]);
    let mut jobs: Vec<_> = (2..7).map(|side| server.run(square(side))).collect();
    let threshold = server.run(json!({"model": "l1-threshold", "rho": 0.5}));
    let page = |query: &str| {
        let page = server.get(&format!("/jobs?{query}")).expect(200).json();
        let links = page["jobs"]
            .as_array()
            .unwrap()
            .iter()
            .map(|job| job["links"]["self"].as_str().unwrap());
        (links.map(str::to_owned).collect::<Vec<_>>(), page["next"].as_str().map(str::to_owned))
    };
    jobs.reverse();
    assert_eq!(page("model=l1&owner=local&state=succeeded&limit=5"), (jobs.clone(), None));
    assert_eq!(page("model=l1-threshold").0, [threshold]);
    assert!(page("owner=nobody").0.is_empty() && page("state=running").0.is_empty());

    let (first, next) = page("model=l1&limit=3");
    assert_eq!(first, jobs[..3]);
    // Paging goes on even if the job that it stopped at is gone.
    server.delete(&jobs[2]).expect(204);
    assert_eq!(
        page(&format!("model=l1&limit=3&after={}", next.unwrap())),
        (jobs[3..].to_vec(), None)
    );
}

#[test]
fn a_small_job_ends_while_large_ones_run() {
    let server = Server::start(&["--threads", "1"]);
    let large = [4096, 4095].map(|side| server.submit(square(side)));
    server.run(square(200));
    server.get("/grid?alpha=0:1:200&rho=0:1:200&fields=mse").expect(200);
    for job in large {
        assert_eq!(server.wait_for_cells(&job, 1)["state"], "running");
    }
}

#[test]
fn a_cancelled_job_is_readable_in_part_and_its_tiles_are_reused() {
    let server = Server::start(&["--threads", "1"]);
    let request = json!({"model": "l1-threshold", "rho": "0:1:1500000"});
    let job = server.submit(&request);
    server.wait_for_cells(&job, 1);
    let cancelled = server.cancel(&job).expect(200).json();
    assert_eq!(cancelled["state"], "cancelled");
    assert_eq!(server.cancel(&job).json(), cancelled);
    assert!(server.result(&job, "").problem(409, "not_ready").contains("partial=true"));

    let part = server.result(&job, "partial=true&fields=rho_c").expect(200);
    let result = part.json();
    let [computed, values] =
        ["computed", "rho_c"].map(|name| result["fields"][name].as_array().unwrap());
    assert_eq!(result["complete"], false);
    assert_eq!(computed.iter().filter(|flag| **flag == true).count() as u64, done(&cancelled));
    assert!(computed.iter().zip(values).all(|(flag, value)| *flag == value.is_number()));

    let again = server.run(&request);
    // One tile may have been in progress when the first job was cancelled.
    assert!(server.metric("cells_total") <= 1_500_000.0 + 16_384.0);
    assert!(server.result(&job, "partial=true&fields=rho_c").body == part.body);
    server.delete(&job).expect(204);
    let direct = server.post("/grid?format=npz", &request).expect(200);
    assert!(server.result(&again, "format=npz").body == direct.body);
}

#[test]
fn deleting_a_job_gives_its_space_back() {
    let server = Server::start(&[]);
    let file_size = || server.directory.path().join("phaseline.sqlite").metadata().unwrap().len();
    let (large, small) = (server.run(square(1100)), server.run(square(50)));
    let kept = server.result(&small, "format=npz").body;
    assert!(file_size() > 20 << 20);
    server.delete(&large).expect(204);
    assert!(server.metric("store_bytes") < 1e6);
    eventually(|| (file_size() < 1 << 20).then_some(()));
    assert!(server.result(&small, "format=npz").body == kept);
    for gone in [
        server.get(&large),
        server.result(&large, ""),
        server.delete(&large),
        server.cancel(&large),
    ] {
        gone.problem(404, "not_found");
    }

    let running = server.submit(square(4096));
    server.wait_for_cells(&running, 1);
    server.delete(&running).expect(204);
    assert_eq!(server.metric("jobs_waiting"), 0.0);
    assert!(server.metric("store_bytes") < 1e6);
}

#[test]
fn a_full_queue_refuses_new_jobs_but_not_cancelling() {
    let server = Server::start(&["--max-waiting-jobs", "2", "--threads", "1"]);
    let first = server.submit(square(4096));
    server.submit(square(4095));
    let refused = server.post("/jobs", square(2));
    refused.problem(429, "queue_full");
    assert!(refused.header("retry-after").parse::<u32>().unwrap() > 0);
    server.post("/jobs", square(4096)).expect(200);
    server.cancel(&first).expect(200);
    server.run(square(2));
}

#[test]
fn the_disk_budget_names_what_to_delete_and_deletes_nothing() {
    let server = Server::start(&["--disk-budget", "9MiB"]);
    let job = server.run(square(300));
    let detail = server.post("/jobs", square(301)).problem(507, "disk_budget");
    assert!(detail.contains(job.trim_start_matches("/jobs/")), "{detail}");
    assert!(
        server.post("/jobs", square(1000)).problem(507, "disk_budget").contains("Ask for less")
    );
    server.result(&job, "fields=mse").expect(200);
    server.delete(&job).expect(204);
    server.run(square(301));
}

#[test]
fn the_disk_budget_names_every_job_that_shares_the_tiles() {
    let server = Server::start(&["--disk-budget", "2GiB", "--threads", "1"]);
    let first = server.submit(square(4096));
    server.cancel(&first).expect(200);
    let ids = [server.submit(square(4096)), first].map(|job| job.replace("/jobs/", ""));
    let detail = server.post("/jobs", square(4095)).problem(507, "disk_budget");
    assert!(detail.contains(&ids.join(" together with ")), "{detail}");
}

#[test]
fn an_unfinished_job_claims_its_full_size() {
    let server = Server::start(&["--disk-budget", "2GiB", "--threads", "1"]);
    let job = server.submit(square(4096));
    server.post("/jobs", square(4095)).problem(507, "disk_budget");
    server.cancel(&job).expect(200);
    server.submit(square(4095));
}

#[test]
fn jobs_expire_only_on_request() {
    let (keeping, expiring) = (Server::start(&[]), Server::start(&["--expire-after", "1s"]));
    let (kept, expired) = (keeping.run(square(3)), expiring.run(square(3)));
    eventually(|| (expiring.get(&expired).status == 404).then_some(()));
    keeping.result(&kept, "").expect(200);
}

#[test]
fn events_follow_a_job_to_its_end() {
    let server = Server::start(&[]);
    let job = server.submit(square(1200));
    let reply = server.with("Accept-Encoding", "gzip").get(&format!("{job}/events")).expect(200);
    let headers =
        ["content-type", "x-accel-buffering", "content-encoding"].map(|name| reply.header(name));
    assert_eq!(headers, ["text/event-stream", "no", ""]);
    let events = |text: String| -> Vec<Value> {
        let data = text.lines().filter_map(|line| line.strip_prefix("data: "));
        data.map(|json| serde_json::from_str(json).unwrap()).collect()
    };
    let seen = events(reply.text());
    assert!(seen.len() > 1 && seen.iter().map(done).is_sorted());
    assert_eq!(seen.last(), Some(&server.get(&job).json()));
    assert_eq!(events(server.get(&format!("{job}/events")).text()), seen[seen.len() - 1..]);
}
