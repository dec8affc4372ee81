//! `regress`: a linear model of a user's own table.

mod options;
mod outputs;
mod report;
pub mod variables;

use super::SMALL_FIELDS_BYTES;
use crate::algorithms::regression::{Dependent, LEAST_ROWS_TO_VALIDATE, Request, analyse};
use crate::catalogue::{Halt, Inputs, Task, Tool};
use crate::data::{MAX_ENTRIES, Matrix};
use crate::parameter::{Reason, Refusal, Settings};
use variables::Variables;

pub fn tool() -> Tool {
    Tool {
        name: "regress",
        summary: "Fit a penalised or robust linear model to a table, with λ chosen by cross-validation.",
        solver_version: 1,
        inputs: variables::INPUTS,
        parameters: [variables::PARAMETERS, options::PARAMETERS].concat(),
        outputs: outputs::OUTPUTS,
        main: "coefficients",
        drawn: outputs::DRAWN,
        example: "data.csv response=y -o coefficients.csv",
        headline: report::headline,
        check: |request| {
            variables::check(request).and(options::request(&request.settings).map(drop))
        },
        prepare,
    }
}

fn prepare(settings: &Settings, mut inputs: Inputs) -> Result<Task, Refusal> {
    let request = options::request(settings)?;
    let Variables { x, y, names } = variables::read(settings, &mut inputs)?;
    check_rows(&x, &request)?;
    let name_bytes: usize = names.iter().map(|name| name.len() + 8).sum();
    let result_bytes =
        (SMALL_FIELDS_BYTES + name_bytes + 8 * report::most_numbers(names.len())) as u64;
    Ok(Task {
        memory: memory(&x, &request) + 2 * result_bytes,
        result_bytes,
        solve: Box::new(move |stop| match analyse(&x, &y, request, stop)? {
            Ok(analysis) => Ok(report::assemble(analysis, &request, names, &y, inputs.notes)),
            Err(Dependent(column, others)) => Err(Halt::NoSolution(format!(
                "{} is a combination of {}, so with no penalty there is no one best fit. Exclude one of them, or choose a penalty.",
                report::named(&names, &[column]),
                if others.is_empty() {
                    "the intercept".into()
                } else {
                    report::named(&names, &others)
                }
            ))),
        }),
    })
}

fn check_rows(x: &Matrix, request: &Request) -> Result<(), Refusal> {
    let [rows, columns] = x.shape();
    if request.lambda.is_none() && rows < LEAST_ROWS_TO_VALIDATE {
        let detail = format!(
            "Choosing lambda by cross-validation takes at least {LEAST_ROWS_TO_VALIDATE} rows, and the data have {rows}. Give lambda."
        );
        return Err(Refusal::new(Reason::MissingParameter, "lambda", detail));
    }
    let unknowns = columns + usize::from(request.has_intercept);
    if request.lambda == Some(0.0) && unknowns > rows {
        let detail = format!(
            "With no penalty, {unknowns} coefficients need at least as many rows, and the data have {rows}. Choose a penalty, such as l1."
        );
        return Err(Refusal::new(Reason::ConflictingParameters, "penalty", detail));
    }
    Ok(())
}

/// Copies of X, the vectors and the factor of eleven fits, and the path.
fn memory(x: &Matrix, request: &Request) -> u64 {
    let [rows, columns] = x.shape().map(|side| side as f64);
    let copies = match x {
        Matrix::Sparse(sparse) if request.confidence.is_none() => {
            6.0 * sparse.values().len() as f64
        }
        _ if request.confidence.is_some() => 5.0 * (rows * columns).min(MAX_ENTRIES as f64),
        _ => 3.0 * rows * columns,
    };
    let factor = columns.min(2.0 * rows).min(1200.0).powi(2) / 2.0;
    let support = if request.penalty.with_lambda(1.0).threshold() > 0.0 {
        columns.min(2.0 * rows)
    } else {
        columns
    };
    (8.0 * (copies + 11.0 * (8.0 * (rows + columns) + factor) + 600.0 * support)) as u64
}
