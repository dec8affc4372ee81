//! What owner B waits while owner A overloads the service in each of several ways, and how soon A's
//! work ends once nobody wants it. Needs Linux.

use std::io::Read;
use std::net::TcpStream;
use std::process::Command;
use std::thread::sleep;
use std::time::{Duration, Instant};

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::client::Client;
use crate::form::encode;
use crate::process::{BINARY, Process, eventually};
use crate::service::mebibytes;
use crate::{report, report_against, seconds};

const BUDGET_MEBIBYTES: f64 = 256.0;
/// Each has one request of every kind.
const ROUNDS: usize = 40;

/// With 1024 open files allowed, and a small memory budget.
struct Lab {
    server: Process,
    directory: TempDir,
    threads: usize,
}

impl Lab {
    fn start(threads: usize) -> Self {
        let directory = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).expect("a directory");
        std::fs::write(directory.path().join("tokens"), "a a\nb b\nroot root admin\n")
            .expect("a file");
        Self::start_in(directory, threads)
    }

    fn start_in(directory: TempDir, threads: usize) -> Self {
        let mut limited = Command::new("/bin/sh");
        limited.args(["-c", r#"ulimit -n 1024 && exec "$0" "$@""#, BINARY]);
        limited.current_dir(directory.path());
        let flags =
            format!("--tokens tokens --threads {threads} --memory-budget {BUDGET_MEBIBYTES}MiB");
        let server =
            Process::start_as(limited, directory.path(), &Vec::from_iter(flags.split(' ')));
        Self { server, directory, threads }
    }

    fn killed_and_restarted(self) -> Self {
        drop(self.server);
        Self::start_in(self.directory, self.threads)
    }

    fn seconds_of_a(&self) -> f64 {
        let usage = self.client("root").get("/usage").json();
        let first = &usage["owners"][0];
        first["usage"]["cpu_seconds"].as_f64().filter(|_| first["name"] == "a").unwrap_or(0.0)
    }

    /// It has no connection yet.
    fn client(&self, owner: &str) -> Client {
        Client::new(&self.server.client.address).with("Authorization", &format!("Bearer {owner}"))
    }
}

fn graph(text: String) -> Vec<u8> {
    encode(&vec![("graph", text.into())])
}

fn ring_lattice(nodes: usize) -> Vec<u8> {
    let edges = |node| [1, 2].map(|step| format!("{node} {}\n", (node + step) % nodes));
    let text = (0..nodes).flat_map(edges).collect::<String>();
    encode(&vec![("graph", text.into()), ("algorithm", b"bethe-hessian".into())])
}

fn get(a: &Client, path: &str) -> TcpStream {
    a.start_sending(&format!("GET {path}"), 0, b"")
}

fn upload(a: &Client, route: &str, form: &[u8]) -> TcpStream {
    a.multipart().start_sending(&format!("POST {route}"), form.len(), form)
}

fn cold_points(a: &Client) -> Vec<TcpStream> {
    let path = "/solve?model=spin-glass&degree=3&temperature=0.01&external_field=";
    (0..100).map(|index| get(a, &format!("{path}{}", 1.1 + 0.008 * f64::from(index)))).collect()
}

fn costly_grid(a: &Client) -> Vec<TcpStream> {
    vec![get(a, "/grid?model=spin-glass&degree=3&temperature=0.01,1e6&external_field=1.1:1.9:1600")]
}

fn costly_boundaries(a: &Client) -> Vec<TcpStream> {
    let path = "/grid?model=spin-glass&degree=3&temperature=1.0,2.0&external_field=1.1:1.9:2";
    (0..8).map(|_| get(a, &format!("{path}&format=png&plot=map"))).collect()
}

fn ring_lattices(a: &Client) -> Vec<TcpStream> {
    let a = a.with("Prefer", "respond-async").multipart();
    for nodes in [20_000, 20_001] {
        a.send("POST", "/communities", &ring_lattice(nodes)).expect(202);
    }
    Vec::new()
}

fn declared_nodes(a: &Client, nodes: usize) -> Vec<TcpStream> {
    let text =
        format!("%%MatrixMarket matrix coordinate pattern symmetric\n{nodes} {nodes} 1\n2 1\n");
    (0..6).map(|_| upload(a, "/communities", &graph(text.clone()))).collect()
}

fn large_results(a: &Client) -> Vec<TcpStream> {
    let long = "x".repeat(1000);
    let edges = (0..30_000).map(|node| format!("{node}{long} hub\n")).collect::<String>();
    let form = encode(&vec![("graph", edges.into()), ("algorithm", b"modularity".into())]);
    (0..4).map(|_| upload(a, "/communities", &form)).collect()
}

/// Each is written to the disk, refused for its memory, and removed. They end when the server does.
fn large_uploads(a: &Client) -> Vec<TcpStream> {
    for _ in 0..2 {
        let (a, form) = (a.multipart(), graph("a b\n".repeat(50_000_000)));
        std::thread::spawn(move || {
            while TcpStream::connect(&a.address).is_ok() {
                let mut sent = a.start_sending("POST /communities", form.len(), &form);
                drop(sent.read(&mut [0]));
            }
        });
    }
    Vec::new()
}

fn experiment(n: usize) -> Value {
    json!({"model": "sensing-experiment", "alpha": 0.5, "rho": 0.2, "n": n, "trials": 10_000})
}

/// The connections that it returns stay open meanwhile.
type Load = fn(&Client) -> Vec<TcpStream>;

const ROWS: &[(&str, Load)] = &[
    ("two ring lattices", ring_lattices),
    ("100 cold points", cold_points),
    ("100 cold points, and a hang-up", |a| cold_points(a).split_off(100)),
    ("a grid of 50 minutes", costly_grid),
    ("eight pictures with costly boundaries", costly_boundaries),
    ("six headers of 40 million nodes", |a| declared_nodes(a, 40_000_000)),
    ("six headers of a million nodes", |a| declared_nodes(a, 1_000_000)),
    ("59 uploads that stop after their headers", |a| {
        (0..59).map(|_| a.multipart().start_sending("POST /recover", 500 << 20, b"")).collect()
    }),
    ("1000 jobs", |a| {
        (0..1000).for_each(|index| drop(a.post("/jobs", experiment(1000 + index))));
        Vec::new()
    }),
    ("an experiment that fills the memory budget", |a| {
        let mut sizes = (1000..10_000).rev().step_by(50);
        sizes.find(|&n| a.post("/jobs", experiment(n)).status == 202).expect("one that fits");
        Vec::new()
    }),
    ("four uploads with a result of 30 MB", large_results),
    ("uploads of 200 MB, one after another", large_uploads),
    ("1100 event streams", |a| {
        let events = format!("{}/events", a.submit(experiment(1000)));
        (0..1100).map(|_| get(a, &events)).collect()
    }),
];

/// The 99th percentile in milliseconds, over requests that no cache or earlier job can answer.
fn wait_of_b(lab: &Lab) -> f64 {
    let mut times = Vec::new();
    for round in 0..ROUNDS {
        let (b, rho) = (lab.client("b"), 0.1 + 1e-3 * round as f64);
        let waiting = b.with("Prefer", "wait=50");
        let edge = graph(format!("a {round}\n"));
        let requests: [&dyn Fn() -> bool; 6] = [
            &|| b.get("/health").status == 200,
            &|| b.get(&format!("/solve?alpha=0.5&rho={rho}")).status == 200,
            &|| b.get(&format!("/grid?alpha=0:1:20&rho={rho}:1:20")).status == 200,
            &|| b.get(&format!("/grid?alpha=0:1:20&rho={rho}:1:20&format=png")).status == 200,
            &|| {
                waiting.post("/jobs", json!({"alpha": "0:1:20", "rho": rho})).json()["state"]
                    == "succeeded"
            },
            &|| b.multipart().send("POST", "/communities", &edge).status == 200,
        ];
        times.extend(requests.map(|request| seconds(|| assert!(request(), "B was refused"))));
    }
    times.sort_by(f64::total_cmp);
    1e3 * times[times.len() * 99 / 100]
}

pub fn rows() {
    let files = getrlimit(Resource::Nofile).maximum;
    setrlimit(Resource::Nofile, Rlimit { current: files, maximum: files }).expect("more files");
    for threads in [1, 2] {
        let peak = |lab: &Lab| mebibytes(lab.server.child.id(), "VmHWM");
        let quiet = Lab::start(threads);
        let (idle, idle_peak) = (wait_of_b(&quiet), peak(&quiet));
        report(&format!("B's p99 on {threads} thread(s), idle"), format!("{idle:.0} ms"));
        report("", "p99, over idle; A's time; memory over idle, in budgets".into());
        let measure = |name: &str, lab: &Lab| {
            let (wait, used) = (wait_of_b(lab), lab.seconds_of_a());
            let memory = (peak(lab) - idle_peak).max(0.0) / BUDGET_MEBIBYTES;
            let figure = format!("{wait:.0} ms, {:.1}×; {used:.1} s; {memory:.2}", wait / idle);
            report_against(name, figure, "≤ 250 ms", wait <= 250.0);
        };
        for (name, load) in ROWS {
            let lab = Lab::start(threads);
            let _open = load(&lab.client("a"));
            measure(name, &lab);
        }
        let lab = Lab::start(threads);
        ring_lattices(&lab.client("a"));
        measure("two ring lattices, after a restart", &lab.killed_and_restarted());
    }
}

/// In milliseconds: how much longer A is charged for, once `end` has been called at five moments.
fn worst_time_to_stop<T>(start: impl Fn(&Client) -> T, end: impl Fn(&Client, T)) -> f64 {
    let one = |moment: u64| {
        let lab = Lab::start(2);
        let a = lab.client("a");
        let charged = || lab.seconds_of_a();
        let work = start(&a);
        eventually(|| (charged() > 0.01).then_some(()));
        sleep(Duration::from_millis(moment));
        let began = Instant::now();
        end(&a, work);
        let (mut last, mut changed) = (charged(), Instant::now());
        while changed.elapsed() < Duration::from_millis(100) {
            sleep(Duration::from_millis(2));
            let now = charged();
            if now > last {
                (last, changed) = (now, Instant::now());
            }
        }
        1e3 * (changed - began).as_secs_f64()
    };
    [0, 70, 230, 510, 900].map(one).into_iter().fold(0.0, f64::max)
}

pub fn stopping() {
    let show = |name: &str, millis: f64| {
        report_against(name, format!("{millis:.0} ms"), "≤ 200 ms", millis <= 200.0);
    };
    let hang_ups: [(&str, Load); 5] = [
        ("hang-up: 100 cold points", cold_points),
        ("hang-up: a grid of 50 minutes", costly_grid),
        ("hang-up: costly boundaries", costly_boundaries),
        ("hang-up: a ring lattice", |a| vec![upload(a, "/communities", &ring_lattice(20_000))]),
        ("hang-up: reading 2 million edges", |a| {
            let edges = (0..2_000_000).map(|edge| format!("{} {}\n", edge % 1999, edge % 2003));
            vec![upload(a, "/communities", &graph(edges.collect()))]
        }),
    ];
    for (name, load) in hang_ups {
        show(name, worst_time_to_stop(load, |_, open| drop(open)));
    }
    let cancel = |a: &Client, job: String| drop(a.post(&format!("{job}/cancel"), "").expect(200));
    for algorithm in ["basis-pursuit", "amp", "bayes-vamp"] {
        let mut request = experiment(2000);
        request["algorithm"] = algorithm.into();
        let millis = worst_time_to_stop(|a| a.submit(&request), cancel);
        show(&format!("cancel: {algorithm} at n = 2000"), millis);
    }
}
