//! The solvers against their peers in Python, on the same instances and one thread each. Ours are
//! timed as a user would, from the files to the answer and its verdict. The peers are timed on the
//! solve alone.

use std::cell::Cell;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

use crate::baseline::python;
use crate::client::Client;
use crate::form::encode;
use crate::process::{BINARY, Process};
use crate::solver::sweep;
use crate::{best_of_five, best_of_five_in_turn, report, report_against, seconds};

const DENSITIES: [f64; 3] = [0.1, 0.18, 0.3];
const BASIS_PURSUIT: &[&str] = &["algorithm=basis-pursuit"];
const LASSO: &[&str] = &["algorithm=lasso", "lambda=0.01"];

/// `peers.py`, which stays up because skglm takes long to start. It saves each instance in `folder`.
struct Peers {
    process: Child,
    folder: TempDir,
}

/// The quickest one's result on an instance.
struct Peer {
    solving: f64,
    loading: f64,
    objective: f64,
}

fn new_folder() -> TempDir {
    TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).expect("a directory")
}

impl Peers {
    fn start() -> Self {
        let mut command =
            Command::new(std::env::var("PYTHON").unwrap_or_else(|_| "python3".into()));
        let folder = new_folder();
        command.args(["benches/peers.py", "race"]).arg(folder.path());
        let process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        Self { process: process.expect("Python starts"), folder }
    }

    fn solve(&mut self, options: &[&str], length: usize, rho: f64, seed: usize) -> Peer {
        let input = self.process.stdin.as_mut().expect("a pipe");
        writeln!(input, "{} {length} {rho} {seed}", algorithm(options)).expect("Python listens");
        let mut line = String::new();
        let mut output = BufReader::new(self.process.stdout.as_mut().expect("a pipe"));
        output.read_line(&mut line).expect("Python answers");
        let figures: Vec<f64> = line.split_whitespace().flat_map(str::parse).collect();
        let [solving, objective, loading] = figures[..] else { panic!("{line}") };
        Peer { solving, loading, objective }
    }

    /// Our seconds and our answer, on the last instance.
    fn command(&self, options: &[&str], threads: usize) -> (f64, Value) {
        let mut command = Command::new(BINARY);
        command.current_dir(self.folder.path()).args(["recover", "A=A.npy", "y=y.npy"]);
        command.args(options).arg(format!("--threads={threads}"));
        let mut printed = Vec::new();
        let time = seconds(|| printed = command.output().expect("it starts").stdout);
        (time, serde_json::from_slice(&printed).expect("an answer"))
    }

    /// The same over HTTP. A limit that no earlier request had keeps a stored answer from being used.
    fn upload(&self, client: &Client, options: &[&'static str], limit: usize) -> (f64, Value) {
        let file = |name| std::fs::read(self.folder.path().join(name)).expect("the instance");
        let mut form = vec![("A", file("A.npy")), ("y", file("y.npy"))];
        let pairs = options.iter().filter_map(|option| option.split_once('='));
        form.extend(pairs.map(|(name, value)| (name, value.into())));
        form.push(("max_iterations", limit.to_string().into()));
        let (body, mut reply) = (encode(&form), None);
        let time = seconds(|| reply = Some(client.multipart().send("POST", "/recover", &body)));
        (time, reply.expect("a reply").expect(200).json())
    }
}

impl Drop for Peers {
    fn drop(&mut self) {
        // This closes its input, at which it ends.
        let _ = self.process.wait();
    }
}

impl Peer {
    /// Our time, if we proved the same objective.
    fn check(&self, length: usize, (time, answer): (f64, Value)) -> f64 {
        let figure = |name: &str| answer[name].as_f64().expect("a number");
        assert!(answer["converged"] == true && figure("duality_gap") <= 1e-9, "no proof");
        // LARS gathers rounding error along its path: at N = 4000 it ends 1.4e-8 below the proved bound.
        let (ours, theirs) = (figure("objective"), self.objective);
        assert!((theirs / ours - 1.0).abs() < 1e-11 * length as f64, "{theirs}, against {ours}");
        time
    }
}

fn algorithm<'a>(options: &[&'a str]) -> &'a str {
    options[0].trim_start_matches("algorithm=")
}

fn geometric_mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    (values.map(f64::ln).sum::<f64>() / count).exp()
}

fn report_ratio(what: &str, ratio: f64, least: f64) {
    report_against(what, format!("{ratio:.2}×"), &format!("≥ {least}×"), ratio >= least);
}

/// Reports our seconds and the peer's, and returns their ratio.
fn report_race(
    options: &[&str],
    length: usize,
    rho: f64,
    [ours, solving, loading]: [f64; 3],
) -> f64 {
    let (ratio, least) = (solving / ours, if options == LASSO { 2.0 } else { 3.0 });
    report_against(
        &format!("{}, N = {length}, ρ = {rho}", algorithm(options)),
        format!("{:.1} ms, {:.0} ms, {ratio:.1}×", 1e3 * ours, 1e3 * solving),
        &format!("≥ {least}×"),
        ratio >= least,
    );
    report("  if the peer's np.load counts too", format!("{:.1}×", (solving + loading) / ours));
    ratio
}

pub fn solvers() {
    const LENGTH: usize = 1000;
    let (mut peers, directory) = (Peers::start(), new_folder());
    let server = Process::start(directory.path(), &["--threads", "1"]);
    let limit = Cell::new(3000);
    for options in [BASIS_PURSUIT, LASSO] {
        let ratios = DENSITIES.map(|rho| {
            let races = [0, 1, 2].map(|seed| {
                let peer = peers.solve(options, LENGTH, rho, seed);
                let command = best_of_five(|| peer.check(LENGTH, peers.command(options, 1)));
                let upload =
                    || peers.upload(&server.client, options, limit.replace(limit.get() + 1));
                [command, best_of_five(|| peer.check(LENGTH, upload())), peer.solving, peer.loading]
            });
            let [command, upload, solving, loading] =
                [0, 1, 2, 3].map(|at| geometric_mean(races.iter().map(|times| times[at])));
            let ratio = report_race(options, LENGTH, rho, [command, solving, loading]);
            report("  over HTTP", format!("{:.1} ms, {:.1}×", 1e3 * upload, solving / upload));
            [ratio, solving / upload]
        });
        if options == BASIS_PURSUIT {
            let mean = |way: usize| geometric_mean(ratios.iter().map(|ratios| ratios[way]));
            report_ratio("their geometric mean", mean(0), 5.0);
            report_ratio("the same over HTTP", mean(1), 4.0);
        }
    }
}

/// The best of three on one thread and on two, in turn. Their answers must be the same.
fn on_one_and_two(peers: &Peers, options: &[&str]) -> ([f64; 2], Value) {
    let (mut best, mut answers) = ([f64::INFINITY; 2], Vec::new());
    for threads in [1, 2].repeat(3) {
        let (time, answer) = peers.command(options, threads);
        best[threads - 1] = best[threads - 1].min(time);
        answers.push(answer);
    }
    answers.dedup();
    assert!(answers.len() == 1 && answers[0]["converged"] == true, "the answers differ");
    (best, answers.remove(0))
}

pub fn large_solvers() {
    const LENGTH: usize = 4000;
    let mut peers = Peers::start();
    for options in [BASIS_PURSUIT, LASSO] {
        let ratios = DENSITIES.map(|rho| {
            let peer = peers.solve(options, LENGTH, rho, 0);
            let ([one, two], answer) = on_one_and_two(&peers, options);
            let times = [peer.check(LENGTH, (one, answer)), peer.solving, peer.loading];
            let ratio = report_race(options, LENGTH, rho, times);
            report_ratio("  two threads against one", one / two, 1.6);
            if options == BASIS_PURSUIT && rho == DENSITIES[0] {
                for other in ["algorithm=amp", "algorithm=bayes-amp"] {
                    let ([one, two], _) = on_one_and_two(&peers, &[other]);
                    report_ratio(
                        &format!("  the same for {}", algorithm(&[other])),
                        one / two,
                        1.6,
                    );
                }
            }
            ratio
        });
        if options == BASIS_PURSUIT {
            report_ratio("their geometric mean", geometric_mean(ratios.into_iter()), 5.0);
        }
    }
}

pub fn experiment() {
    const DIAGRAM: &str = "model=sensing-experiment alpha=0.05:1:20 rho=0.05:1:20 n=200 trials=20";
    let [one_thread, two_threads] =
        best_of_five_in_turn([&|| sweep(DIAGRAM, 1), &|| sweep(DIAGRAM, 2)]);
    let lars: f64 = python(&["benches/peers.py", "diagram"]).trim().parse().expect("seconds");
    let (ratio, gain) = (lars / one_thread, one_thread / two_threads);
    report_against(
        "20×20, n = 200, 20 trials, against LARS",
        format!("{one_thread:.1} s, {lars:.0} s, {ratio:.1}×"),
        "≥ 5×",
        ratio >= 5.0,
    );
    report_against("two threads against one", format!("{gain:.2}×"), "≥ 1.6×", gain >= 1.6);
}

pub fn regression() {
    let printed = python(&["benches/regression.py", env!("CARGO_BIN_EXE_phaseline")]);
    let times: Vec<f64> = printed.split_whitespace().flat_map(str::parse).collect();
    let [ours, scikit_learn, adelie] = times[..] else { panic!("{printed}") };
    let ratio = scikit_learn.min(adelie) / ours;
    report_against(
        "500×2000, 10 folds: ours, scikit-learn, adelie",
        format!("{ours:.2}, {scikit_learn:.2}, {adelie:.2} s, {ratio:.1}×"),
        "≥ 2×",
        ratio >= 2.0,
    );
    print!("{}", python(&["benches/intervals.py", env!("CARGO_BIN_EXE_phaseline")]));
}
