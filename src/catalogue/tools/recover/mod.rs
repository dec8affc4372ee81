//! `recover`: a sparse x from a user's own A and y.

mod inputs;
mod outputs;

use super::SMALL_FIELDS_BYTES;
use crate::algorithms::MAX_ITERATIONS;
use crate::algorithms::sensing::{Problem, SOLVER_NAMES, SOLVERS, Size, Solver, find_solver};
use crate::catalogue::{Inputs, Task, Tool, ToolRequest};
use crate::data::{MAX_ENTRIES, Matrix, Scalar};
use crate::operator::{BASES, Basis, of_matrix};
use crate::parameter::{Domain, Parameter, Reason, Refusal, Settings, list, numeral};

const BASIS_NAMES: &[&str] = &{
    let mut names = ["identity"; BASES.len() + 1];
    let mut index = 0;
    while index < BASES.len() {
        names[index + 1] = BASES[index].0;
        index += 1;
    }
    names
};

pub fn tool() -> Tool {
    let mut parameters = vec![Parameter::new(
        "algorithm",
        "basis-pursuit is for an exact y, and lasso for a noisy one. Those from mean-field on are Bayesian.",
        Domain::Choice(SOLVER_NAMES),
    )];
    for option in SOLVERS.iter().flat_map(|solver| solver.options) {
        if parameters.iter().all(|listed| listed.name != option.name) {
            parameters.push(*option);
        }
    }
    let basis = Parameter::new(
        "basis",
        "The basis in which x is sparse. A still acts on x itself.",
        Domain::Choice(BASIS_NAMES),
    );
    let operator = Parameter::new(
        "operator",
        "How x was measured, in place of A.",
        Domain::Choice(&["fourier", "dct", "hadamard", "samples", "convolution"]),
    );
    parameters.extend([operator.without_default(), basis, MAX_ITERATIONS]);
    Tool {
        name: "recover",
        summary: "Recover a sparse x from y = Ax + w, and say whether to believe it.",
        solver_version: 2,
        inputs: inputs::INPUTS,
        parameters,
        outputs: outputs::OUTPUTS,
        main: "x",
        drawn: &["x", "back_projection", "mask", "coefficients", "variance", "dual"],
        example: "A.npy y.npy -o x.npy",
        headline: |report| {
            Some(format!("{}: {}", report.text("verdict.status")?, report.text("verdict.reason")?))
        },
        check,
        prepare,
    }
}

fn solver(settings: &Settings) -> &'static Solver {
    settings.choice("algorithm").and_then(find_solver).expect("one of the choices")
}

fn basis(settings: &Settings) -> Option<Basis> {
    BASES.iter().find(|(name, _)| settings.choice("basis") == Some(name)).map(|&(_, basis)| basis)
}

fn check(request: &ToolRequest) -> Result<(), Refusal> {
    request.refuse_unused(SOLVER_NAMES, |position, option| SOLVERS[position].takes(option))?;
    if request.uses("nonnegative") && basis(&request.settings).is_some() {
        let detail = "nonnegative would bind the coefficients and not the signal, so it cannot go with a basis.";
        return Err(Refusal::new(Reason::ConflictingParameters, "nonnegative", detail));
    }
    (solver(&request.settings).check)(&request.settings, None)
}

fn prepare(settings: &Settings, mut inputs: Inputs) -> Result<Task, Refusal> {
    let y = inputs.take_tensor("y").expect("a required input");
    let is_plain = y.scalar == Scalar::Real && y.values.iter().all(|value| value.is_finite());
    let is_zero = |part: &Matrix| matches!(part, Matrix::Dense(dense) if dense.norm_max() == 0.0);
    let a = inputs.take_complex_matrix("A").filter(|(_, imaginary)| imaginary.iter().all(is_zero));
    let (Some((a, _)), true) = (a, is_plain) else {
        let detail = "Only a real A and a real, finite y can be solved, and nothing complex.";
        return Err(Refusal::new(Reason::InvalidValue, "y", detail));
    };
    let rows = y.shape.iter().copied().find(|&side| side > 1).unwrap_or(1);
    let y = faer::MatRef::from_row_major_slice(&y.values, rows, y.values.len() / rows);
    let y = Matrix::Dense(y.to_owned());
    let y = one_for_each_row("y", &y, &a, &inputs.notes)?;
    let noise = inputs
        .take_matrix("noise")
        .map(|noise| variances(&noise, &a, &inputs.notes))
        .transpose()?;
    let problem = Problem { a: of_matrix(a), y, basis: basis(settings), noise };

    let solver = solver(settings);
    let size =
        solver.needs.working_size(problem.size()).ok_or_else(|| too_large(solver, &problem))?;
    (solver.check)(settings, Some(size))?;
    let cost = (solver.cost)(size);
    // The file, its numbers and the matrix exist together for a moment.
    let memory =
        cost.bytes.max((40.0 * size.stored) as u64) + (100.0 * (size.rows + size.columns)) as u64;
    let settings = settings.clone();
    Ok(Task {
        memory,
        result_bytes: SMALL_FIELDS_BYTES as u64 + (24.0 * size.columns + 8.0 * size.rows) as u64,
        solve: Box::new(move |stop| {
            let answer =
                problem.solve(solver, &settings, stop).map_err(outputs::explain_failure)?;
            Ok(outputs::report(solver, answer, inputs.notes))
        }),
    })
}

fn too_large(solver: &Solver, problem: &Problem) -> Refusal {
    let size = problem.size();
    let is_for_basis = solver.needs.working_size(Size::of(&*problem.a)).is_some();
    // The later ones in the list recover more.
    let able = SOLVERS.iter().rev().filter(|other| other.needs.working_size(size).is_some());
    let detail = format!(
        "{}{} needs room for all {} × {} entries of A, zeros included, and the limit is 2²⁶ = {MAX_ENTRIES}. To keep A sparse, set algorithm to {}.",
        if is_for_basis { "With a basis, " } else { "" },
        solver.name,
        size.rows,
        size.columns,
        list(&able.map(|other| other.name).collect::<Vec<_>>(), "or")
    );
    Refusal::new(Reason::TooLarge, "algorithm", detail)
}

/// `notes` may tell why the shapes are not what the user expects.
fn one_for_each_row(
    name: &str,
    vector: &Matrix,
    a: &Matrix,
    notes: &[String],
) -> Result<Vec<f64>, Refusal> {
    let [rows, columns] = a.shape();
    let is_split_at_commas = matches!(vector, Matrix::Dense(pairs)
        if pairs.ncols() == 2 && pairs.col_iter().flat_map(|column| column.iter()).all(|value| value.fract() == 0.0));
    let found = match vector.to_vector() {
        Some(values) if values.len() == rows => return Ok(values),
        Some(values) if values.len() == columns => {
            format!("has {columns} entries. A may be transposed.")
        }
        Some(values) => format!("has {} entries.", values.len()),
        None if is_split_at_commas => format!(
            "is {}. If its commas mark decimals, write points in their place.",
            vector.shape_text()
        ),
        None => format!("is {}.", vector.shape_text()),
    };
    let detail = format!(
        "A is {}, so {name} must be a vector of {rows} entries, but it {found} {}",
        a.shape_text(),
        notes.join(" ")
    );
    Err(Refusal::new(Reason::MismatchedShapes, name, detail.trim_end()))
}

fn variances(noise: &Matrix, a: &Matrix, notes: &[String]) -> Result<Vec<f64>, Refusal> {
    let variances = match noise.to_vector().as_deref() {
        Some(&[for_all]) => vec![for_all; a.shape()[0]],
        _ => one_for_each_row("noise", noise, a, notes)?,
    };
    let Some(row) = variances.iter().position(|&variance| variance < 0.0) else {
        return Ok(variances);
    };
    let detail = format!(
        "A variance cannot be negative, but entry {} of noise is {}.",
        row + 1,
        numeral(variances[row])
    );
    Err(Refusal::new(Reason::OutOfRange, "noise", detail))
}
