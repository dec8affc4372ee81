//! `/communities` on planted graphs, lattices and stars: the whole request, with reading, significance and the answer.

use std::collections::BTreeMap;
use std::process::Command;
use std::sync::LazyLock;

use parking_lot::Mutex;
use phaseline::data::Graph;
use phaseline::experiments::block_model::{Planted, accuracy};
use phaseline::theory::block_model::BlockModel;

use crate::baseline::python;
use crate::form::encode;
use crate::process::BINARY;
use crate::service::{mebibytes, with_server};
use crate::{report, report_against, seconds};

/// igraph needs many minutes on the large graph, so it is stopped at this many times our time.
const IGRAPH_TIMES: f64 = 3.2;
/// On the small graph, it is stopped at this many times belief propagation's.
const SETTLING_TIMES: f64 = 7.0;

static SMALL: LazyLock<Instance> = LazyLock::new(|| Instance::new(100_000, 2));
static LARGE: LazyLock<Instance> = LazyLock::new(|| Instance::new(1_000_000, 1));

struct Instance {
    text: String,
    graph: Graph,
    truth: Vec<u32>,
    repeats: usize,
    runs: Mutex<BTreeMap<&'static str, Run>>,
}

#[derive(Clone, Copy, Default)]
struct Run {
    seconds: f64,
    mebibytes: f64,
    modularity: f64,
    overlap: f64,
}

impl Instance {
    fn new(nodes: usize, repeats: usize) -> Self {
        let model = BlockModel { degree: 3.0, epsilon: 0.15, groups: 2 };
        let (edges, truth) = Planted { model, nodes, seed: 0 }.instance(0);
        let text = edges.iter().map(|[a, b]| format!("{a} {b}\n")).collect();
        Self {
            text,
            graph: Graph::new(nodes, &edges, None),
            truth,
            repeats,
            runs: Mutex::default(),
        }
    }

    /// On a new server, which has no stored answer.
    fn once(&self, algorithm: &str) -> Run {
        let body =
            encode(&vec![("graph", self.text.clone().into()), ("algorithm", algorithm.into())]);
        let mut run = Run::default();
        with_server(|client, process| {
            let mut reply = None;
            run.seconds =
                seconds(|| reply = Some(client.multipart().send("POST", "/communities", &body)));
            run.mebibytes = mebibytes(process, "VmHWM");
            let result = reply.expect("a reply").expect(200).json();
            let label =
                |node: usize| result["labels"][node.to_string()].as_u64().unwrap_or(0) as u32;
            let labels: Vec<_> = (0..self.truth.len()).map(label).collect();
            run.overlap = 2.0 * accuracy(&self.graph, &labels, &self.truth) - 1.0;
            run.modularity = result["modularity"].as_f64().expect("a number");
        });
        run
    }

    /// The best of its runs, which are made for the first part that asks.
    fn timed(&self, algorithm: &'static str) -> Run {
        let best = || {
            let runs = (0..self.repeats).map(|_| self.once(algorithm));
            runs.min_by(|a, b| a.seconds.total_cmp(&b.seconds)).expect("a run")
        };
        *self.runs.lock().entry(algorithm).or_insert_with(best)
    }

    /// The seconds and the modularity after each pass of igraph's, until it settles or reaches either limit.
    fn igraph_passes(&self, modularity: f64, seconds: f64) -> Vec<[f64; 2]> {
        let limits = [modularity, seconds].map(|limit| limit.to_string());
        let printed = python(&["benches/leiden.py", &saved(&self.text), &limits[0], &limits[1]]);
        let figures: Vec<f64> = printed.split_whitespace().flat_map(str::parse).collect();
        figures.as_chunks().0.to_vec()
    }
}

/// The path of a file with this edge list.
fn saved(text: &str) -> String {
    let path = format!("{}/edges.txt", env!("CARGO_TARGET_TMPDIR"));
    std::fs::write(&path, text).expect("room for the graph");
    path
}

/// igraph's time to reach our modularity over ours, and in words. If it did not, that is a lower bound.
fn lead(ours: Run, passes: &[[f64; 2]]) -> (f64, String) {
    let reached = passes.iter().find(|[_, modularity]| *modularity >= ours.modularity);
    let [theirs, modularity] = *reached.or(passes.last()).expect("a pass");
    let (ratio, bound) = (theirs / ours.seconds, if reached.is_some() { "" } else { "over " });
    let times = format!(
        "{:.1} s to {:.4}, {theirs:.0} s to {modularity:.4}",
        ours.seconds, ours.modularity
    );
    (ratio, format!("{times}, {bound}{ratio:.1}× "))
}

pub fn against_leiden() {
    let Run { seconds, overlap, .. } = SMALL.timed("belief-propagation");
    let passes = SMALL.igraph_passes(f64::INFINITY, SETTLING_TIMES * seconds);
    let [theirs, best] = passes[passes.len() - 1];
    let ending = if theirs < SETTLING_TIMES * seconds { "settles" } else { "is stopped" };
    report(
        &format!("100,000 nodes: igraph's Leiden {ending}"),
        format!("{theirs:.1} s, modularity {best:.4}"),
    );
    let figure = format!("{seconds:.2} s, {overlap:.3}, at least {:.1}×", theirs / seconds);
    report_against(
        "belief-propagation: time, overlap",
        figure,
        "≥ 0.65, ≥ 5×",
        overlap >= 0.65 && theirs >= 5.0 * seconds,
    );
    report("modularity: ours, igraph's", lead(SMALL.timed("modularity"), &passes).1);
    report_auto(&SMALL);

    let ours = LARGE.timed("modularity");
    let passes = LARGE.igraph_passes(ours.modularity, IGRAPH_TIMES * ours.seconds);
    let (ratio, figure) = lead(ours, &passes);
    report_against("a million nodes: modularity: ours, igraph's", figure, "≥ 3×", ratio >= 3.0);
    report_auto(&LARGE);
}

fn report_auto(instance: &Instance) {
    let auto = instance.timed("auto");
    let ratio = auto.seconds / instance.timed("modularity").seconds;
    let figure = format!("{:.2} s, {:.3}, {ratio:.1}×", auto.seconds, auto.overlap);
    report_against("auto: time, overlap, against modularity's time", figure, "≤ 5×", ratio <= 5.0);
}

pub fn growth() {
    for algorithm in ["bethe-hessian", "belief-propagation", "modularity", "auto"] {
        let [small, large] = [&SMALL, &LARGE].map(|instance| instance.timed(algorithm));
        let (time, memory) = (large.seconds / small.seconds, large.mebibytes / small.mebibytes);
        let what = format!("{algorithm}, ten times the edges");
        let figure = format!("{:.1} s, {time:.1}×", large.seconds);
        match algorithm {
            // At one tolerance, Leiden takes more passes on a larger graph.
            "modularity" | "auto" => report(&what, figure),
            _ => report_against(&what, figure, "≤ 15×", time <= 15.0),
        }
        report_against(
            "its peak memory",
            format!("{:.0} MiB, {memory:.1}×", large.mebibytes),
            "≤ 10×",
            memory <= 10.0,
        );
    }
    report_shape("ring lattice", ring_lattice, "bethe-hessian", 2000);
    report_shape("ring lattice", ring_lattice, "greedy", 20_000);
    report_shape("star", star, "bethe-hessian", 20_000);
    report_shape("star", star, "greedy", 20_000);
}

fn ring_lattice(nodes: usize) -> String {
    let edges = |node: usize| [1, 2].map(|step| format!("{node} {}\n", (node + step) % nodes));
    (0..nodes).flat_map(edges).collect()
}

fn star(nodes: usize) -> String {
    (1..nodes).map(|leaf| format!("0 {leaf}\n")).collect()
}

/// As a whole command. The smaller graph's time is the mean of three runs.
fn report_shape(name: &str, edges: fn(usize) -> String, algorithm: &str, nodes: usize) {
    let time = |nodes: usize, runs: u32| {
        let mut command = Command::new(BINARY);
        command.args(["communities", &saved(&edges(nodes)), "--threads", "1"]);
        command.arg(format!("algorithm={algorithm}"));
        let mut run = || assert!(command.output().expect("it starts").status.success());
        seconds(|| (0..runs).for_each(|_| run())) / f64::from(runs)
    };
    let (small, large) = (time(nodes, 3), time(10 * nodes, 1));
    report_against(
        &format!("{algorithm}, {name} of {nodes} and ten times that"),
        format!("{small:.3} s, {large:.2} s, {:.1}×", large / small),
        "< 20×",
        large < 20.0 * small,
    );
}
