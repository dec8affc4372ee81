//! `factorize`: sparse low-rank factors of a user's own matrix.

use std::time::Duration;

use faer::Mat;
use serde_json::{Value, json};

use super::report::members;
use super::{MAX_ITERATIONS, Main, Order, Part, Parts, Report, SEED, Task, Tool};
use crate::algorithms::Clock;
use crate::algorithms::low_rank::{
    Factor, Knowledge, Law, MAX_RANK, Observation, factorise, stands_out,
};
use crate::files::{Array, Wanted, read_array};
use crate::grid::Stopped;
use crate::models::{Demand, Domain, Halt, Interval, Parameter, Reason, Refusal};

pub static TOOL: Tool = Tool {
    name: "factorize",
    summary: "Estimate sparse U and V from Y = UVᵀ/√N + noise, where N counts Y's rows, and say whether anything stands out.",
    version: 1,
    parts: &[Part {
        name: "Y",
        meaning: "The matrix, symmetric or not: .npy, delimited text, Matrix Market, .mat or JSON.",
    }],
    forms: &[&["Y"]],
    options: &[
        Parameter::new(
            "rank",
            "How many columns U and V have.",
            Domain::Integer(Interval::closed(1.0, MAX_RANK as f64)),
        )
        .or(1.0),
        Parameter::new(
            "rho",
            "The fraction of U and of V that is not zero. Left out, it is learned for each column.",
            Domain::Number(Interval::closed(1e-12, 1.0)),
        ),
        Parameter::new(
            "noise",
            "The variance of the noise in Y. Left out, it is learned.",
            Domain::Number(Interval::zero_or(1e-100, 1e100)),
        ),
        SEED,
        MAX_ITERATIONS,
    ],
    fields: &[
        Part {
            name: "significant",
            meaning: "Whether anything stands out of the noise, at the 1% level.",
        },
        Part {
            name: "symmetric",
            meaning: "Whether Y is. If so, each column of v is that of u or its negative.",
        },
        Part { name: "scale", meaning: "1/√N: the fit to Y is scale × u vᵀ." },
        Part {
            name: "learned",
            meaning: "The noise; rho, over both factors; and for u and v, each column's rho, mean and variance.",
        },
        Part {
            name: "u",
            meaning: "The posterior mean of U, a row for each row of Y. It is all that CSV and NPY hold.",
        },
        Part { name: "v", meaning: "That of V, a row for each column of Y." },
        Part { name: "variance", meaning: "Each entry's posterior variance, for u and for v." },
    ],
    check: |_| Ok(()),
    prepare,
};

fn prepare(order: &Order, parts: &Parts) -> Result<Task, Refusal> {
    let mut y = parts.read("Y", |bytes| read_array(bytes, "Y", Wanted::Matrix))?;
    if y.may_have_header && y.columns > 2 {
        if y.is_whole_numbers() {
            let detail = "Y starts with a row that counts its columns, which could be a header or data. Save it with no header or, if it is data, give its first entry a decimal point.";
            return Err(Refusal::new(Reason::InvalidValue, "Y", detail));
        }
        y.drop_header();
    }
    let (rank, (rows, columns)) =
        (order.number("rank").map_or(1, |rank| rank as usize), (y.rows, y.columns));
    if rank >= rows.min(columns) {
        let detail = format!(
            "Y is {}, and rank must be below both of those, so that some noise is left to measure.",
            y.shape()
        );
        return Err(Refusal::new(Reason::OutOfRange, "rank", detail));
    }
    let knowledge =
        Knowledge { rho: order.number("rho"), noise: order.number("noise"), prior: None };
    let (seed, limit, numbers) = (order.seed(), order.max_iterations(), (rows + columns) * rank);
    let micros = (rank * rows * columns) as f64 * 0.3 + (numbers << rank) as f64;
    Ok(Task {
        demand: Demand::new(
            (40 * rows * columns + 600 * numbers) as u64,
            Duration::from_secs_f64(micros / 1e6),
        ),
        result_bytes: (4000 + 85 * numbers) as u64,
        solve: Box::new(move |stop| {
            solve(y, rank, &knowledge, seed, &mut Clock::new(stop, limit))
                .map_err(|Stopped| Halt::Stopped)
        }),
    })
}

/// By rows, with zeros for the columns that were not found.
fn padded(matrix: &Mat<f64>, rank: usize) -> Vec<f64> {
    let row = |row: usize| {
        (0..rank).map(move |k| if k < matrix.ncols() { matrix[(row, k)] + 0.0 } else { 0.0 })
    };
    (0..matrix.nrows()).flat_map(row).collect()
}

fn solve(
    y: Array,
    rank: usize,
    knowledge: &Knowledge,
    seed: u64,
    clock: &mut Clock,
) -> Result<Report, Stopped> {
    let mut notes: Vec<_> = y.notes.iter().map(|note| format!("Y: {note}")).collect();
    let data = Observation::new(y.into_matrix());
    let (found, is_significant) =
        (factorise(&data, rank, knowledge, seed, clock)?, stands_out(&data, seed, clock.stop)?);
    let count = found.signs.len();
    let remarks = [
        (data.is_symmetric, "Y is symmetric, so its diagonal was not used.".into()),
        (count == 0 && found.has_converged, "No column can be told from the noise, so u and v are 0.".into()),
        (count > 0 && count < rank && found.has_converged, format!("Only {count} of the {rank} columns can be told from the noise. The rest are 0.")),
        (count == 0 && !found.has_converged, "The iteration diverged, so u and v are left at 0. Leave noise and rho to be learned.".into()),
        (count > 0 && !found.has_converged, "The iteration did not settle. Lower rank, or raise max_iterations.".into()),
        (count > 0 && !is_significant, "But for any mean that it has, Y looks much like its own entries shuffled, so these factors may be noise.".into()),
    ];
    notes.extend(
        remarks
            .into_iter()
            .filter_map(|(applies, remark): (bool, String)| applies.then_some(remark)),
    );

    let (left, right) = (&found.factors[0], &found.factors[found.factors.len() - 1]);
    let rows = |matrix: &Mat<f64>| padded(matrix, rank).chunks(rank).collect::<Value>();
    let laws = |factor: &Factor, signs: &[f64]| {
        let law = |(&Law { rho, mean, variance }, sign): (&Law, &f64)| json!({"rho": rho, "mean": sign * mean, "variance": variance});
        factor.laws.iter().zip(signs).map(law).collect::<Value>()
    };
    let densities = left.laws.iter().chain(&right.laws).map(|law| law.rho);
    let rho = knowledge
        .rho
        .unwrap_or(densities.fold(0.0, |sum, rho| sum + rho) / (2 * count).max(1) as f64);
    let mut fields = members(json!({
        "significant": is_significant,
        "symmetric": data.is_symmetric,
        "scale": (data.y.nrows() as f64).sqrt().recip(),
        "learned": {"noise": found.noise, "rho": rho, "u": laws(left, &[1.0; MAX_RANK]), "v": laws(right, &found.signs)},
    }));
    let variance =
        [("u", rows(&left.variances)), ("v", rows(&right.variances))].into_iter().collect();
    fields.extend(
        [("u", rows(found.u())), ("v", rows(&found.v())), ("variance", variance)]
            .map(|(name, value)| (name.into(), value)),
    );
    Ok(Report {
        algorithm: "amp",
        converged: found.has_converged,
        iterations: clock.iterations,
        notes,
        headline: format!(
            "columns found: {count}, noise: {:.3e}, significant: {is_significant}",
            found.noise
        ),
        fields,
        main: Main::Matrix(padded(found.u(), rank), rank),
    })
}
