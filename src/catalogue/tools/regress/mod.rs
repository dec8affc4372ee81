//! `regress`: a linear model of a user's own table.

pub mod variables;

use crate::catalogue::{Inputs, Output, Task, Tool};
use crate::data::Report;
use crate::parameter::{Domain, Parameter, Refusal, Settings};

const INTERCEPT: Parameter =
    Parameter::new("intercept", "Whether to fit one.", Domain::Flag).without_default();
const OUTPUTS: &[Output] = &[Output::number("rows", "How many were used.")];

pub fn tool() -> Tool {
    Tool {
        name: "regress",
        summary: "A linear model of a table.",
        solver_version: 1,
        inputs: variables::INPUTS,
        parameters: [variables::PARAMETERS, &[INTERCEPT]].concat(),
        outputs: OUTPUTS,
        main: "rows",
        drawn: &[],
        example: "data.csv response=y",
        headline: |_| None,
        check: |request| variables::check(request),
        prepare,
    }
}

fn prepare(settings: &Settings, mut inputs: Inputs) -> Result<Task, Refusal> {
    let variables::Variables { y, names, .. } = variables::read(settings, &mut inputs)?;
    let summary = format!("{} {}", names.join("|"), y.iter().sum::<f64>());
    let mut report = Report::of_run(&summary, true, 0, inputs.notes);
    report.put("rows", y.len() as f64);
    Ok(Task { memory: 0, result_bytes: 0, solve: Box::new(|_| Ok(report)) })
}
