//! Kills the service at random moments, and checks that it has lost nothing that it had told of.

use std::thread::sleep;
use std::time::Duration;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use tempfile::TempDir;

use crate::client::Client;
use crate::form::encode;
use crate::process::Process;
use crate::service::with_server;
use crate::{report, report_against};

const KILLS: usize = 1000;

/// Each returns the path of a new job.
const SUBMISSIONS: [fn(&Client) -> String; 3] = [
    |client| client.submit(r#"{"alpha": "0:1:400", "rho": "0:1:400"}"#),
    |client| {
        client.submit(
            r#"{"model": "sensing-experiment", "alpha": "0.2:0.8:7", "rho": 0.2, "n": 100}"#,
        )
    },
    |client| {
        let edges = (0..300).map(|node| format!("{node} {}\n", (node * node + 1) % 307));
        let form = encode(&vec![("graph", edges.collect::<String>().into())]);
        let client = client.with("Prefer", "respond-async").multipart();
        let job = client.send("POST", "/communities", &form).expect(202).json();
        format!("/jobs/{}", job["id"].as_str().expect("an id"))
    },
];

fn result(client: &Client, job: &str) -> Vec<u8> {
    client.get(&format!("{job}/result?format=npz")).expect(200).body
}

pub fn thousand() {
    let mut undisturbed = Vec::new();
    with_server(|client, _| {
        for job in SUBMISSIONS.map(|submit| submit(client)) {
            client.wait(&job);
            undisturbed.push(result(client, &job));
        }
    });

    let directory = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).expect("a directory");
    let random = &mut ChaCha8Rng::seed_from_u64(0);
    // Each job in progress, with the cells that it was last said to have.
    let mut followed: [Option<(String, u64)>; 3] = Default::default();
    let (mut finished, mut interrupted, mut faults) = (0, 0, 0);
    for _ in 0..KILLS {
        let server = Process::start(directory.path(), &[]);
        let client = &server.client;
        for ((place, submit), expected) in followed.iter_mut().zip(SUBMISSIONS).zip(&undisturbed) {
            let (job, told) = place.take().unwrap_or_else(|| (submit(client), 0));
            let now = client.get(&job).expect(200).json();
            let done = now["progress"]["done"].as_u64().expect("a count");
            faults += usize::from(done < told || !now["error"].is_null());
            if now["state"] == "succeeded" {
                finished += 1;
                faults += usize::from(result(client, &job) != *expected);
                client.send("DELETE", &job, b"").expect(204);
            } else {
                interrupted += 1;
                *place = Some((job, done));
            }
        }
        sleep(Duration::from_micros(random.random_range(0..60_000)));
        for (job, told) in followed.iter_mut().flatten() {
            *told = client.get(job).json()["progress"]["done"].as_u64().expect("a count");
        }
        sleep(Duration::from_micros(random.random_range(0..3000)));
    }
    report(
        &format!("{KILLS} kills"),
        format!("{finished} jobs finished, {interrupted} met unfinished"),
    );
    report_against("cells lost, jobs failed or bits changed", faults.to_string(), "0", faults == 0);
}
