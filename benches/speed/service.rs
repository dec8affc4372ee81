//! The real binary with its default settings, over loopback. Needs `wrk`, and Linux for memory.

use std::io::Read;
use std::process::Command;
use std::sync::atomic::{AtomicU32, Ordering};

use serde_json::json;
use tempfile::TempDir;

use crate::client::Client;
use crate::process::Process;
use crate::{best_of_five, report, report_against, report_growth, report_speedup, seconds};

pub fn with_server(work: impl FnOnce(&Client, u32)) {
    // Beside the build, since the system's temporary directory may be in memory.
    let directory = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).expect("a directory");
    let server = Process::start(directory.path(), &[]);
    work(&server.client, server.child.id());
}

fn submit(client: &Client, rows: usize, columns: usize) -> String {
    client.submit(json!({"alpha": format!("0:1:{rows}"), "rho": format!("0:1:{columns}")}))
}

fn finish(client: &Client, job: &str) {
    assert_eq!(client.wait(job)["state"], "succeeded");
}

pub fn job() {
    with_server(|client, _| {
        let time = |rows, columns| {
            let mut job = String::new();
            let time = seconds(|| {
                job = submit(client, rows, columns);
                finish(client, &job);
            });
            client.send("DELETE", &job, b"").expect(204);
            time
        };
        let million = best_of_five(|| time(1000, 1000));
        report_speedup("1000×1000, POST to succeeded, per cell", million / 1e6, Some(80_000.0));
        report_growth(|| time(1000, 1000), || time(3125, 3200));
    });
}

struct Load {
    requests: f64,
    seconds: f64,
    p99_millis: f64,
}

/// `/health` is driven by the same script, so that wrk does the same work for both.
fn wrk(client: &Client, path: &str, connections: u32, seconds: u32) -> Load {
    static SEED: AtomicU32 = AtomicU32::new(1);
    let flags = format!("-t1 -c{connections} -d{seconds}s -s benches/speed/solve.lua");
    let output = Command::new("wrk")
        .args(flags.split(' '))
        .arg(format!("http://{}{path}", client.address))
        .args(["--", &SEED.fetch_add(1, Ordering::Relaxed).to_string()])
        .output()
        .expect("wrk is installed");
    let text = String::from_utf8_lossy(&output.stdout);
    let figures: Vec<f64> =
        text.lines().last().unwrap_or_default().split(' ').flat_map(str::parse).collect();
    let [requests, seconds, p99_millis, 0.0] = figures[..] else {
        panic!("wrk met errors: {text}")
    };
    Load { requests, seconds, p99_millis }
}

pub fn rate() {
    with_server(|client, _| {
        let [health, solve] = ["/health", "/solve"]
            .map(|path| wrk(client, path, 32, 5))
            .map(|load| load.requests / load.seconds);
        let metrics = client.get("/metrics").body;
        assert!(String::from_utf8_lossy(&metrics).contains("cache_hits_total 0\n"));
        report("/health", format!("{health:.0} a second"));
        let figure = format!("{solve:.0} a second, {:.2}×", solve / health);
        report_against("/solve, never cached", figure, "≥ 0.25×", solve >= health / 4.0);
    });
}

pub fn latency() {
    with_server(|client, _| {
        let idle = wrk(client, "/solve", 4, 5).p99_millis;
        let jobs: Vec<_> = (0..4).map(|index| submit(client, 4096, 4096 - index)).collect();
        let busy = wrk(client, "/solve", 4, 5).p99_millis;
        let cancelling = jobs.iter().map(|job| {
            seconds(|| {
                assert_eq!(client.post(&format!("{job}/cancel"), "").json()["state"], "cancelled")
            })
        });
        let slowest = cancelling.fold(0.0, f64::max);
        let download = || {
            let compressed = client.with("Accept-Encoding", "gzip");
            let (_, body) =
                compressed.open("GET", &format!("{}/result?partial=true&format=csv", jobs[0]), b"");
            std::io::copy(&mut body.take(200 << 20), &mut std::io::sink()).expect("a download");
        };
        let downloading = std::thread::scope(|scope| {
            (0..4).for_each(|_| drop(scope.spawn(download)));
            wrk(client, "/solve", 4, 3).p99_millis
        });
        report("/solve p99, four gzipped downloads", format!("{downloading:.2} ms"));
        report("/solve p99, idle", format!("{idle:.2} ms"));
        report_against(
            "/solve p99, four 4096² jobs running",
            format!("{busy:.2} ms"),
            "≤ idle + 10 ms",
            busy <= idle + 10.0,
        );
        report_against(
            "the slowest of their cancels",
            format!("{:.0} ms", slowest * 1e3),
            "≤ 1 s",
            slowest <= 1.0,
        );
    });
}

pub fn mebibytes(process: u32, key: &str) -> f64 {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).expect("Linux");
    let line = status.lines().find_map(|line| line.strip_prefix(key)).expect("the figure");
    line.trim_matches(|c: char| !c.is_ascii_digit()).parse::<f64>().expect("kB") / 1024.0
}

pub fn memory() {
    with_server(|client, process| {
        let job = submit(client, 4096, 4096);
        report("4096² job", format!("{:.1} s", seconds(|| finish(client, &job))));
        for format in ["npz", "json", "csv"] {
            let (_, mut body) = client.open("GET", &format!("{job}/result?format={format}"), b"");
            let mut bytes = 0;
            let time = seconds(|| {
                bytes = std::io::copy(&mut body, &mut std::io::sink()).expect("a download")
            });
            report(
                &format!("its {format}"),
                format!("{:.2} GB in {time:.1} s", bytes as f64 / 1e9),
            );
        }
        let peak = mebibytes(process, "VmHWM");
        report_against("peak resident memory", format!("{peak:.0} MiB"), "< 300 MiB", peak < 300.0);
    });
    with_server(|client, process| {
        let mut calls = 0.0;
        let [early, late] = [200e3, 1.2e6].map(|goal| {
            while calls < goal {
                calls += wrk(client, "/solve", 32, 2).requests;
            }
            mebibytes(process, "VmRSS")
        });
        report("resident after 0.2 million distinct points", format!("{early:.1} MiB"));
        report_against(
            "and after a million more",
            format!("{late:.1} MiB"),
            "≤ 1.1×",
            late <= 1.1 * early,
        );
    });
}

pub fn trials() {
    let peaks = [1_000, 20_000].map(|trials| {
        let mut peak = 0.0;
        with_server(|client, process| {
            finish(client, &client.submit(json!({"model": "sensing-experiment", "alpha": 0.5, "rho": 0.2, "trials": trials})));
            peak = mebibytes(process, "VmHWM");
        });
        peak
    });
    let [few, many] = peaks;
    report_against(
        "peak memory, 1000 and 20,000 trials",
        format!("{few:.0} and {many:.0} MiB"),
        "≤ 1.2×",
        many <= 1.2 * few,
    );
}
