//! `block-model` and `block-model-experiment`: groups planted in a sparse random graph.

use std::collections::BTreeMap;

use parking_lot::Mutex;

use crate::algorithms::graph::communities::{Algorithm, MAX_BETWEENNESS_EDGES};
use crate::catalogue::trials::{LENGTH, SEED, TRIALS, UNFINISHED};
use crate::catalogue::{
    Boundary, Cost, Figure, Model, Output, OutputKind, Place, Prediction, Request, Tile, TrialPart,
};
use crate::data::MAX_EDGES;
use crate::experiments::block_model::Planted;
use crate::grid::Value::{Flag, Number};
use crate::grid::{Columns, Stop, Stopped};
use crate::parameter::{Domain, Interval, Parameter, Reason, Refusal, numeral};
use crate::theory::block_model::BlockModel;

const DEGREE: Parameter = Parameter::new(
    "degree",
    "c, the mean number of a node's edges.",
    Domain::Number(Interval::closed(0.01, 1000.0)),
)
.labelled("c, mean degree");

const EPSILON: Parameter = Parameter::new(
    "epsilon",
    "ε = c_out/c_in, the chance of an edge between groups over that within one. Above 1, groups avoid themselves.",
    Domain::Number(Interval::closed(0.0, 1e6)),
)
.labelled("ε = c_{out}/c_{in}");

const GROUPS: Parameter = Parameter::new(
    "groups",
    "q, how many equal groups there are.",
    Domain::Integer(Interval::closed(2.0, 32.0)),
)
.labelled("q, groups")
.or(2.0);

const OVERLAP: Output = Output::number(
    "overlap",
    "The share of nodes placed rightly, rescaled so that guessing gives 0.",
)
.with_bars(&["overlap_stderr"]);

const OVERLAP_STDERR: Output = Output::number("overlap_stderr", "Its standard error.");

const ATTRACTING: Boundary = Boundary {
    label: "Kesten–Stigum threshold ε_{c}",
    sets: "epsilon",
    follows: "degree",
    memory: |_| 0,
    formula: |place| Some(model_at(place)?.critical_epsilon()),
};

const FIGURE: Figure = Figure {
    fields: |_| &["overlap"],
    boundaries: &[
        ATTRACTING,
        Boundary {
            label: "the same above ε = 1",
            formula: |place| Some(model_at(place)?.critical_avoidance()),
            ..ATTRACTING
        },
    ],
};

fn model_at(place: &Place) -> Option<BlockModel> {
    Some(model([place.get("degree")?, 0.0, place.get("groups")?.round()]))
}

fn model([degree, epsilon, groups]: [f64; 3]) -> BlockModel {
    BlockModel { degree, epsilon, groups: groups as usize }
}

fn costliest(request: &Request) -> BlockModel {
    model(["degree", "epsilon", "groups"].map(|name| request.largest(name)))
}

pub static MODEL: Model = Model {
    name: "block-model",
    summary: "Whether equal groups can be found in a sparse random graph, whose edges have the chance c_in/N within a group \
              and c_out/N across, and how well belief propagation finds them as N → ∞.",
    solver_version: 2,
    parameters: &[DEGREE, EPSILON, GROUPS, SEED],
    required: &[&["degree"], &["epsilon"]],
    outputs: &[
        Output::new(
            "detectable",
            "The Kesten–Stigum condition, |c_in − c_out| > q√c.",
            OutputKind::Flag,
        ),
        Output::number(
            "epsilon_c",
            "Below it, groups are detectable. Undefined for a degree below 1.",
        )
        .labelled("ε_{c}"),
        Output {
            meaning: "The share of nodes placed rightly, rescaled so that guessing gives 0. Undefined just inside the threshold.",
            ..OVERLAP
        },
        OVERLAP_STDERR,
    ],
    point_example: "degree=3 epsilon=0.15",
    grid_example: "degree=3 epsilon=0:0.4:11",
    figure: FIGURE,
    check: |_| Ok(()),
    cost: |request| Cost::of_trials(1, costliest(request).micros(), 0),
    evaluate,
};

fn evaluate(tile: &Tile, columns: &mut Columns) -> Result<(), Stopped> {
    let (mut numbers, mut seeds) =
        (["degree", "epsilon", "groups"].map(|name| tile.numbers(name)), tile.numbers("seed"));
    tile.fill(columns, || {
        let model = model(numbers.each_mut().map(|numbers| *numbers.advance()));
        let [overlap, error] = model.overlap(*seeds.advance() as u64, tile.stop)?;
        Some([
            Flag(model.is_detectable()),
            Number(model.critical_epsilon()),
            Number(overlap),
            Number(error),
        ])
    })
}

/// Those of `/communities`, with belief propagation as the default.
const ALGORITHMS: &[&str] = &[
    "belief-propagation",
    "bethe-hessian",
    "modularity",
    "annealing",
    "greedy",
    "girvan-newman",
    "laplacian",
    "auto",
    "mixture",
];

pub static EXPERIMENT: Model = Model {
    name: "block-model-experiment",
    summary: "Runs an algorithm of /communities on random graphs from the model block-model.",
    solver_version: 2,
    parameters: &[
        DEGREE,
        EPSILON,
        GROUPS,
        Parameter {
            meaning: "N, the number of nodes.",
            ..LENGTH.labelled("N, nodes").or(10_000.0)
        },
        TRIALS.or(5.0),
        SEED,
        Parameter::new(
            "algorithm",
            "belief-propagation is told the model, and the others that take it the number of groups.",
            Domain::Choice(ALGORITHMS),
        ),
    ],
    required: &[&["degree"], &["epsilon"]],
    outputs: &[
        Output { meaning: "The share of nodes placed rightly, rescaled so that guessing among q groups gives 0. An algorithm that makes more groups can fall below 0.", ..OVERLAP }
            .predicted_by(Prediction {
                field: "overlap_predicted",
                applies: |request| algorithm(request) == Algorithm::BeliefPropagation,
                at: |place| {
                    let (model, seed) =
                        (model(place.all(["degree", "epsilon", "groups"])?), place.get("seed")?);
                    Stop::of_this_thread(|stop| remembered_overlap(model, seed as u64, stop))
                },
                micros: |request| costliest(request).micros(),
            })
            .of_trials(
                TrialPart::Value,
                "share_right",
                "The share of nodes placed rightly, not rescaled.",
            ),
        OVERLAP_STDERR,
        UNFINISHED,
        Output::number(
            "overlap_predicted",
            "For belief-propagation, the overlap of the model block-model.",
        )
        .labelled("theory for N → ∞"),
    ],
    point_example: "degree=3 epsilon=0.15 n=5000",
    grid_example: "degree=3 epsilon=0:0.4:5 n=2000",
    figure: FIGURE,
    check,
    cost: experiment_cost,
    evaluate: evaluate_experiment,
};

fn algorithm(request: &Request) -> Algorithm {
    Algorithm::named(ALGORITHMS[request.position("algorithm")]).expect("one of the algorithms")
}

/// The theory is a simulation too, and a running job's picture needs the same values at every look.
fn remembered_overlap(model: BlockModel, seed: u64, stop: &Stop) -> Option<f64> {
    const MOST_KEPT: usize = 4096;
    static KNOWN: Mutex<BTreeMap<[u64; 4], f64>> = Mutex::new(BTreeMap::new());
    let key = [model.degree.to_bits(), model.epsilon.to_bits(), model.groups as u64, seed];
    if let Some(&overlap) = KNOWN.lock().get(&key) {
        return Some(overlap);
    }
    let [overlap, _] = model.overlap(seed, stop)?;
    let mut known = KNOWN.lock();
    if known.len() == MOST_KEPT {
        known.clear();
    }
    known.insert(key, overlap);
    Some(overlap)
}

fn most_edges(request: &Request) -> f64 {
    request.largest("n") * request.largest("degree") / 2.0
}

fn check(request: &Request) -> Result<(), Refusal> {
    let limit = if algorithm(request) == Algorithm::GirvanNewman {
        MAX_BETWEENNESS_EDGES
    } else {
        MAX_EDGES
    };
    let affinities = request
        .extremes("epsilon")
        .into_iter()
        .flat_map(|epsilon| BlockModel { epsilon, ..costliest(request) }.affinities());
    let least_nodes = affinities.fold(request.largest("groups"), f64::max).ceil();
    let detail = if most_edges(request) > limit as f64 || request.largest("n") > MAX_EDGES as f64 {
        format!(
            "{} takes up to {limit} edges and {MAX_EDGES} nodes, and n × degree/2 is {}. Lower n.",
            algorithm(request).name(),
            numeral(most_edges(request))
        )
    } else if request.extremes("n").into_iter().any(|nodes| nodes < least_nodes) {
        format!(
            "n must be at least {least_nodes}, for every group to have a node and every chance of an edge to be at most 1."
        )
    } else {
        return Ok(());
    };
    Err(Refusal::new(Reason::OutOfRange, "n", detail))
}

fn experiment_cost(request: &Request) -> Cost {
    let (algorithm, nodes, edges, groups) =
        (algorithm(request), request.largest("n"), most_edges(request), request.largest("groups"));
    let trials = request.largest("trials");
    let micros = algorithm.micros(nodes, edges, groups) + costliest(request).micros() / trials;
    Cost::of_trials(
        trials as usize,
        micros,
        algorithm.bytes(nodes as usize, edges as usize, groups as usize),
    )
}

fn evaluate_experiment(tile: &Tile, columns: &mut Columns) -> Result<(), Stopped> {
    let mut numbers =
        ["degree", "epsilon", "groups", "n", "trials", "seed"].map(|name| tile.numbers(name));
    let algorithm = algorithm(tile.request);
    tile.fill(columns, || {
        let [degree, epsilon, groups, nodes, trials, seed] =
            numbers.each_mut().map(|numbers| *numbers.advance());
        let planted = Planted {
            model: model([degree, epsilon, groups]),
            nodes: nodes as usize,
            seed: seed as u64,
        };
        let tally =
            tile.tally(trials as usize, |trial| planted.trial(algorithm, trial, tile.stop))?;
        let has_theory = algorithm == Algorithm::BeliefPropagation;
        let predicted = if has_theory {
            remembered_overlap(planted.model, planted.seed, tile.stop)?
        } else {
            f64::NAN
        };
        let range = 1.0 - groups.recip();
        Some(
            [
                (tally.mean() - groups.recip()) / range,
                tally.standard_error() / range,
                tally.unfinished as f64,
                predicted,
            ]
            .map(Number),
        )
    })
}
