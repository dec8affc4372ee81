//! `factorize`: sparse low-rank factors of a user's own matrix.

use faer::Mat;

use super::{SEED, SMALL_FIELDS_BYTES, applying, seed};
use crate::algorithms::low_rank::{
    Answer, Factor, Knowledge, MAX_RANK, Table, analyse, stands_out,
};
use crate::algorithms::{Clock, MAX_ITERATIONS, iteration_limit};
use crate::catalogue::{Halt, Input, InputKind, Inputs, Output, Task, Tool};
use crate::data::{Array, MAX_ENTRIES, Report};
use crate::grid::Stopped;
use crate::parameter::{Domain, Interval, Parameter, Reason, Refusal, Setting, Settings};

const INPUTS: &[Input] = &[Input::required(
    "Y",
    "The matrix, symmetric or not: .npy, delimited text, Matrix Market, .mat or JSON.",
    InputKind::Matrix,
)];

const PARAMETERS: &[Parameter] = &[
    Parameter::new(
        "rank",
        "The most factors to look for, each a column of U and of V.",
        Domain::Integer(Interval::closed(1.0, MAX_RANK as f64)),
    )
    .or(1.0),
    Parameter::new(
        "center",
        "Whether each column of Y has a mean of its own. Left out, it is true unless Y is symmetric.",
        Domain::Flag,
    )
    .without_default(),
    Parameter::new(
        "rho",
        "The fraction of U and of V that is not zero. Left out, it is learned for each column.",
        Domain::Number(Interval::closed(1e-12, 1.0)),
    ),
    Parameter::new(
        "noise",
        "The variance of the noise in every entry. Left out, it is learned, with a scale for each row and column.",
        Domain::Number(Interval::zero_or(1e-100, 1e100)),
    ),
    Parameter::new(
        "observations",
        "If Y is a covariance or correlation matrix: how many observations it is from.",
        Domain::Integer(Interval::closed(3.0, 1e15)),
    ),
    SEED,
    MAX_ITERATIONS,
];

const OUTPUTS: &[Output] = &[
    Output::flag("significant", "Whether anything stands out of the noise, at the 1% level."),
    Output::flag(
        "symmetric",
        "Whether Y is, and was not centred. If so, each column of v is that of u or its negative.",
    ),
    Output::number(
        "explained",
        "For each column of u: the share of Y's variance that it explains.",
    )
    .along(&["rank"]),
    Output::number(
        "explained_standardized",
        "The share that all of them explain, with every variable scaled to variance 1.",
    ),
    Output::number("scale", "1/√N: the fit to Y is mean + scale × u vᵀ."),
    Output::number("learned.noise", "The mean variance of the noise, as learned or given."),
    Output::number(
        "learned.row_scale",
        "The noise's deviation in each row of Y, against the mean.",
    )
    .along(&["row"]),
    Output::number("learned.column_scale", "The same for each column of Y.").along(&["column"]),
    Output::number("learned.rho", "The share of non-zeros, over both factors."),
    Output::number("learned.u.rho", "For each column of u that was found: its share of non-zeros.")
        .along(&["found"])
        .in_records(),
    Output::number("learned.u.mean", "For each column of u that was found: their mean.")
        .along(&["found"])
        .in_records(),
    Output::number("learned.u.variance", "For each column of u that was found: their variance.")
        .along(&["found"])
        .in_records(),
    Output::number("learned.v.rho", "For each column of v that was found: its share of non-zeros.")
        .along(&["found"])
        .in_records(),
    Output::number("learned.v.mean", "For each column of v that was found: their mean.")
        .along(&["found"])
        .in_records(),
    Output::number("learned.v.variance", "For each column of v that was found: their variance.")
        .along(&["found"])
        .in_records(),
    Output::number("u", "The posterior mean of U, a row for each row of Y.")
        .along(&["row", "rank"]),
    Output::number("v", "That of V, a row for each column of Y.").along(&["column", "rank"]),
    Output::number("mean", "Each column's mean, less what u vᵀ adds to it; 0 without center.")
        .along(&["column"]),
    Output::number("inclusion.u", "Each entry of U's chance of not being 0.")
        .along(&["row", "rank"]),
    Output::number("inclusion.v", "That of each entry of V.").along(&["column", "rank"]),
    Output::number("variance.u", "The posterior variance of each entry of U.")
        .along(&["row", "rank"]),
    Output::number("variance.v", "That of each entry of V.").along(&["column", "rank"]),
];

pub fn tool() -> Tool {
    Tool {
        name: "factorize",
        summary: "Estimate sparse U and V from Y = column means + UVᵀ/√N + noise, where N counts Y's rows, and say whether anything stands out.",
        solver_version: 2,
        inputs: INPUTS,
        parameters: PARAMETERS.into(),
        outputs: OUTPUTS,
        main: "u",
        drawn: &[],
        example: "Y.npy rank=2 -o factors.npz",
        headline,
        check: |_| Ok(()),
        prepare,
    }
}

fn headline(report: &Report) -> Option<String> {
    let found = report.numbers("learned.u.rho")?.len();
    let explained = 100.0 * report.number("explained_standardized")?;
    Some(format!(
        "factors found: {found}, standardized variance explained: {explained:.1}%, significant: {}",
        report.flag("significant")?
    ))
}

fn prepare(settings: &Settings, mut inputs: Inputs) -> Result<Task, Refusal> {
    let y = inputs.take_matrix("Y").expect("a required input");
    let [rows, columns] = y.shape();
    let rank = settings.number("rank").map_or(1, |rank| rank as usize);
    if rows * columns > MAX_ENTRIES {
        let detail = format!(
            "Y is {}. Its zeros are observations too, so it is held whole, and the limit is 2²⁶ = {MAX_ENTRIES} entries.",
            y.shape_text()
        );
        return Err(Refusal::new(Reason::TooLarge, "Y", detail));
    }
    if rank >= rows.min(columns) {
        let detail = format!(
            "Y is {}, and rank must be below both of those, so that some noise is left to measure.",
            y.shape_text()
        );
        return Err(Refusal::new(Reason::OutOfRange, "rank", detail));
    }
    let knowledge =
        Knowledge { rho: settings.number("rho"), noise: settings.number("noise"), prior: None };
    let center = settings.setting("center").map(|center| *center == Setting::Flag(true));
    let (seed, observations) = (seed(settings), settings.number("observations"));
    let limit = iteration_limit(settings);
    let numbers = (rows + columns) * rank;
    Ok(Task {
        memory: (48 * rows * columns + 600 * numbers) as u64,
        result_bytes: (SMALL_FIELDS_BYTES + 24 * numbers + 16 * (rows + columns)) as u64,
        solve: Box::new(move |stop| {
            let mut table = Table::new(y.into_dense(), center);
            if observations.is_some() && !table.is_covariance() {
                let detail = "observations is for a covariance or correlation matrix, with its diagonal, and Y is not one. Leave it out.";
                return Err(Halt::NoSolution(detail.into()));
            }
            table.observations = observations;
            Ok(solve(&table, inputs.notes, rank, &knowledge, seed, &mut Clock::new(stop, limit))?)
        }),
    })
}

/// By rows, with zeros for the columns that were not found.
fn padded(matrix: &Mat<f64>, rank: usize) -> Array {
    let row = |row: usize| {
        (0..rank).map(move |k| if k < matrix.ncols() { matrix[(row, k)] + 0.0 } else { 0.0 })
    };
    Array::from((0..matrix.nrows()).flat_map(row).collect::<Vec<_>>()).in_rows_of(rank)
}

fn solve(
    table: &Table,
    mut notes: Vec<String>,
    rank: usize,
    knowledge: &Knowledge,
    seed: u64,
    clock: &mut Clock,
) -> Result<Report, Stopped> {
    let is_significant = stands_out(table, seed, clock.stop)?;
    let Answer { fit: found, means, mut explained, standardized, scales } =
        analyse(table, rank, knowledge, is_significant, seed, clock)?;
    explained.resize(rank, 0.0);
    let count = found.signs.len();
    let lacks_size = table.is_covariance() && table.observations.is_none();
    let remarks = [
        (table.is_symmetric, "Y is symmetric, so its diagonal was not fitted.".into()),
        (count == 0 && found.has_converged, "No factor can be told from the noise, so u and v are 0.".into()),
        (count > 0 && count < rank && found.has_converged, format!("Only {count} of the {rank} factors can be told from the noise. The rest are 0.")),
        (count == 0 && !found.has_converged, "The iteration diverged, so u and v are left at 0. Leave noise and rho to be learned.".into()),
        (count > 0 && !found.has_converged, "The iteration did not settle. Lower rank, or raise max_iterations.".into()),
        (count > 0 && !is_significant && lacks_size, "A small sample of unrelated variables could give a covariance matrix like Y. Set observations to the size of its sample, to see whether these factors are real.".into()),
        (count > 0 && !is_significant && !lacks_size, "But for its means and scales, Y looks much like its own entries scrambled, so these factors may be noise.".into()),
    ];
    notes.extend(applying(remarks));

    let [left, right] = [&found.factors[0], &found.factors[found.factors.len() - 1]];
    let densities = left.laws.iter().chain(&right.laws).map(|law| law.rho);
    let mean_density = densities.fold(0.0, |sum, rho| sum + rho) / (2 * count).max(1) as f64;
    let mut report = Report::of_run("amp", found.has_converged, clock.iterations, notes);
    report.put("significant", is_significant);
    report.put("symmetric", table.is_symmetric);
    report.put("explained", explained);
    report.put("explained_standardized", standardized);
    report.put("scale", (table.y.nrows() as f64).sqrt().recip());
    report.put("learned.noise", found.noise);
    report.put("learned.row_scale", scales.rows);
    report.put("learned.column_scale", scales.columns);
    report.put("learned.rho", knowledge.rho.unwrap_or(mean_density));
    put_laws(&mut report, "u", left, &[1.0; MAX_RANK]);
    put_laws(&mut report, "v", right, &found.signs);
    report.put("u", padded(found.u(), rank));
    report.put("v", padded(&found.v(), rank));
    report.put("mean", means);
    report.put("inclusion.u", padded(&left.nonzeros, rank));
    report.put("inclusion.v", padded(&right.nonzeros, rank));
    report.put("variance.u", padded(&left.variances, rank));
    report.put("variance.v", padded(&right.variances, rank));
    Ok(report)
}

fn put_laws(report: &mut Report, side: &str, Factor { laws, .. }: &Factor, signs: &[f64]) {
    let means = laws.iter().zip(signs).map(|(law, sign)| sign * law.mean);
    report.put(&format!("learned.{side}.rho"), Vec::from_iter(laws.iter().map(|law| law.rho)));
    report.put(&format!("learned.{side}.mean"), Vec::from_iter(means));
    report.put(
        &format!("learned.{side}.variance"),
        Vec::from_iter(laws.iter().map(|law| law.variance)),
    );
}
