//! `recover`: a sparse x from a user's own A and y.

mod data;
mod solve;

use std::time::Duration;

use super::{MAX_ITERATIONS, Order, Part, Parts, Task, Tool};
use crate::algorithms::sensing::iterative::Knowledge;
use crate::algorithms::sensing::{Algorithm, Method};
use crate::models::{Demand, Domain, Interval, Parameter, Reason, Refusal};
use crate::theory::l1::Signs;
use data::Data;

const fn number(name: &'static str, meaning: &'static str, range: Interval) -> Parameter {
    Parameter::new(name, meaning, Domain::Number(range))
}

pub static TOOL: Tool = Tool {
    name: "recover",
    summary: "Recover a sparse x from y = Ax + w, and say whether to believe it.",
    version: 1,
    parts: &[
        Part {
            name: "A",
            meaning: "The M×N matrix: .npy, delimited text, Matrix Market, .mat or JSON.",
        },
        Part { name: "y", meaning: "The M measurements, as a row or a column." },
        Part {
            name: "data",
            meaning: "A .mat or .npz file that holds both A and y, in their place.",
        },
        Part {
            name: "noise",
            meaning: "A variance for each measurement, in place of one for all.",
        },
    ],
    forms: &[&["A", "y"], &["data"]],
    options: &[
        Parameter::new(
            "algorithm",
            "The first two are convex, and the last four Bayesian.",
            Domain::Choice(Algorithm::NAMES),
        ),
        number(
            "lambda",
            "For lasso: λ in ½‖y − Ax‖² + λ‖x‖₁, which is M times scikit-learn's alpha. Left out, it is cross-validated.",
            Interval::zero_or(1e-100, 1e100),
        ),
        Parameter::new("nonnegative", "For the convex methods: keep x ≥ 0.", Domain::Flag),
        number(
            "noise",
            "For the Bayesian methods: the variance of the noise in y. Left out, it is learned.",
            Interval::zero_or(1e-100, 1e100),
        ),
        number(
            "rho",
            "Likewise, the fraction of x that is not zero.",
            Interval::closed(1e-12, 1.0),
        ),
        number("mean", "Likewise, the mean of a non-zero entry.", Interval::closed(-1e80, 1e80)),
        number(
            "variance",
            "Likewise, the variance of a non-zero entry.",
            Interval::zero_or(1e-160, 1e160),
        ),
        Parameter::new(
            "basis",
            "The basis in which x is sparse. A still acts on x itself.",
            Domain::Choice(&["identity", "dct", "haar"]),
        ),
        MAX_ITERATIONS,
    ],
    fields: &[
        Part {
            name: "verdict",
            meaning: "status (recovered, not_recovered or unknown), its reason, and alpha, rho and alpha_c.",
        },
        Part { name: "residual_norm", meaning: "‖y − Ax‖." },
        Part {
            name: "support_size",
            meaning: "How many entries of x, or of its coefficients, are not zero.",
        },
        Part { name: "lambda", meaning: "For lasso: the λ that was used." },
        Part {
            name: "objective",
            meaning: "For the convex methods: the value that was minimised.",
        },
        Part {
            name: "duality_gap",
            meaning: "For them: how far that can be from the least, as a share of it.",
        },
        Part {
            name: "infeasibility",
            meaning: "For them: ‖y − Ax‖/‖y‖ in basis pursuit, and 0 in lasso.",
        },
        Part {
            name: "learned",
            meaning: "For the Bayesian methods: rho, mean, variance and noise at the end.",
        },
        Part { name: "x", meaning: "The signal. It is all that CSV and NPY hold." },
        Part { name: "coefficients", meaning: "With a basis: the signal's coefficients in it." },
        Part {
            name: "variance",
            meaning: "For the Bayesian methods: each entry's posterior variance.",
        },
        Part { name: "dual", meaning: "For the convex methods: the vector that proves the gap." },
    ],
    check,
    prepare,
};

fn algorithm(order: &Order) -> Algorithm {
    Algorithm::named(order.choice("algorithm")).expect("one of the choices")
}

fn takes(algorithm: Algorithm, option: &str) -> bool {
    match option {
        "lambda" => algorithm == Algorithm::Lasso,
        "nonnegative" => algorithm.is_convex(),
        "noise" | "rho" | "mean" | "variance" => algorithm.is_bayesian(),
        _ => true,
    }
}

fn check(order: &Order) -> Result<(), Refusal> {
    order.refuse_unused(Algorithm::NAMES, |algorithm, option| {
        takes(Algorithm::ALL[algorithm], option)
    })?;
    let conflict =
        |name, detail: &str| Err(Refusal::new(Reason::ConflictingParameters, name, detail));
    if order.number("lambda") == Some(0.0) {
        return Err(Refusal::new(
            Reason::OutOfRange,
            "lambda",
            "lambda must be above 0. For its limit, use basis-pursuit.",
        ));
    }
    if order.uses("nonnegative") && order.choice("basis") != "identity" {
        return conflict(
            "nonnegative",
            "nonnegative would bind the coefficients and not the signal, so it cannot go with a basis.",
        );
    }
    if order.number("variance") == Some(0.0) && order.number("mean").is_none_or(|mean| mean == 0.0)
    {
        return conflict("variance", "A variance of 0 needs a mean that is given, and is not 0.");
    }
    Ok(())
}

fn prepare(order: &Order, parts: &Parts) -> Result<Task, Refusal> {
    let (data, algorithm) = (Data::read(order, parts)?, algorithm(order));
    let [lambda, rho, mean, variance, noise] =
        ["lambda", "rho", "mean", "variance", "noise"].map(|name| order.number(name));
    let (rows, columns) = (data.a.rows, data.a.columns);
    let validates = algorithm == Algorithm::Lasso && lambda.is_none();
    if validates && rows < 3 {
        let detail =
            "Choosing lambda by cross-validation takes at least 3 measurements. Give lambda.";
        return Err(Refusal::new(Reason::MissingParameter, "lambda", detail));
    }
    let signs = if order.uses("nonnegative") { Signs::Nonnegative } else { Signs::Both };
    let method = Method {
        algorithm,
        signs,
        lambda,
        knowledge: Knowledge { rho, signal: None, mean, variance, noise },
    };
    let (basis, limit) = (order.choice("basis"), order.max_iterations());
    let repeats = match algorithm.is_convex() {
        true => {
            if validates {
                30.0
            } else {
                2.0
            }
        }
        false => limit as f64 / 300.0,
    };
    // The file, its numbers and the matrix exist together for a moment.
    let memory = algorithm.bytes(rows, columns).max(40 * (rows * columns) as u64)
        + 400 * (rows + columns) as u64;
    let time =
        Duration::from_secs_f64(repeats * algorithm.micros(rows as f64, columns as f64) / 1e6);
    Ok(Task {
        demand: Demand::new(memory, time),
        result_bytes: (2000 + 110 * columns + 25 * rows) as u64,
        solve: Box::new(move |stop| solve::solve(data, method, basis, limit, stop)),
    })
}
