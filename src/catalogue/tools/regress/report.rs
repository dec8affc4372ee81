//! From an analysis to named arrays, and to what its user should know.

use crate::algorithms::regression::{Analysis, Intervals, Model, Request};
use crate::data::{Array, Report, Scalar};
use crate::likelihood::Loss;
use crate::parameter::{excerpt, list, numeral};

/// A path with more coefficients than this is given without them.
const LONGEST_PATH: usize = 1 << 22;
const MOST_STEPS: usize = 301;

pub fn most_numbers(variables: usize) -> usize {
    7 * variables + (MOST_STEPS * variables).min(LONGEST_PATH) + 6 * MOST_STEPS
}

/// The first few.
pub fn named(names: &[Box<str>], columns: &[usize]) -> String {
    const SHOWN: usize = 5;
    let mut words: Vec<_> =
        columns.iter().take(SHOWN).map(|&column| excerpt(&names[column])).collect();
    words.extend((columns.len() > SHOWN).then(|| format!("{} more", columns.len() - SHOWN)));
    list(&words.iter().map(String::as_str).collect::<Vec<_>>(), "and")
}

fn four_digits(value: f64) -> String {
    numeral(format!("{value:.3e}").parse().unwrap_or(value))
}

pub fn headline(report: &Report) -> Option<String> {
    let (used, all) = (report.number("support_size")?, report.texts("variable")?.len());
    let lambda = report
        .number("lambda")
        .map(|lambda| format!(" at lambda = {}", four_digits(lambda)))
        .unwrap_or_default();
    let fit = report
        .number("r_squared")
        .filter(|share| !share.is_nan())
        .map(|share| format!(" R² on held-out rows is {share:.3}."));
    Some(format!("{used} of {all} coefficients are not 0{lambda}.{}", fit.unwrap_or_default()))
}

pub fn assemble(
    analysis: Analysis,
    request: &Request,
    names: Vec<Box<str>>,
    y: &[f64],
    mut notes: Vec<String>,
) -> Report {
    notes.extend(remarks(&analysis, request, &names, y));
    let Analysis { model, path, errors, .. } = &analysis;
    let mut report =
        Report::of_run("coordinate-descent", analysis.has_converged, analysis.iterations, notes);
    report.put("coefficients", side_by_side(std::slice::from_ref(model), names.len()));
    report.put("intercept", model.intercept);
    report.put("r_squared", analysis.r_squared);
    report.put("observations", y.len());
    report.put("support_size", model.coefficients.len());
    report.put("objective", analysis.objective);
    if let Some(gap) = analysis.duality_gap {
        report.put("duality_gap", gap);
    }
    if let Loss::Huber(delta) = analysis.loss {
        report.put("huber_delta", delta);
    }
    if !request.penalty.is_none() {
        let lambdas: Vec<_> = path.iter().map(|step| step.lambda).collect();
        report.put("lambda", model.lambda);
        report.put("path.lambda", lambdas.clone());
        report.put("path.intercept", Vec::from_iter(path.iter().map(|step| step.intercept)));
        report.put(
            "path.support_size",
            Vec::from_iter(path.iter().map(|step| step.coefficients.len())),
        );
        if path.len() * names.len() <= LONGEST_PATH {
            report.put(
                "path.coefficients",
                Array::of(
                    vec![names.len(), path.len()],
                    side_by_side(path, names.len()),
                    Scalar::Real,
                ),
            );
        }
        if let Some(lambda) = analysis.lambda_1se {
            report.put("lambda_1se", lambda);
            report.put("cross_validation.lambda", lambdas);
            report
                .put("cross_validation.error", Vec::from_iter(errors.iter().map(|error| error[0])));
            report.put(
                "cross_validation.stderr",
                Vec::from_iter(errors.iter().map(|error| error[1])),
            );
        }
    }
    if let Some(Ok(Intervals { debiased, stderr, low, high, p_value, .. })) = analysis.intervals {
        for (name, values) in [
            ("debiased", debiased),
            ("stderr", stderr),
            ("low", low),
            ("high", high),
            ("p_value", p_value),
        ] {
            report.put(name, values);
        }
    }
    report.put("scale", analysis.deviations);
    report.put("variable", names);
    report
}

/// A row for each variable, and a column for each model.
fn side_by_side(models: &[Model], variables: usize) -> Vec<f64> {
    let mut all = vec![0.0; variables * models.len()];
    for (step, model) in models.iter().enumerate() {
        model
            .coefficients
            .iter()
            .for_each(|&(variable, value)| all[variable * models.len() + step] = value);
    }
    all
}

fn remarks(analysis: &Analysis, request: &Request, names: &[Box<str>], y: &[f64]) -> Vec<String> {
    let Analysis { model, path, constant, copies, .. } = analysis;
    let mut notes = Vec::new();
    if y.iter().all(|&value| value == y[0]) {
        notes.push(
            "The response is constant, so there is nothing to explain, and r_squared is undefined."
                .into(),
        );
    } else if analysis.r_squared <= 0.0 {
        notes.push("The fit predicts held-out rows no better than their mean does.".into());
    }
    if !constant.is_empty() {
        notes.push(format!(
            "These do not vary, so their coefficients are 0: {}.",
            named(names, constant)
        ));
    }
    if let Some(&[copy, first]) = copies.first() {
        let others = if copies.len() > 1 {
            format!(" So do {} more.", copies.len() - 1)
        } else {
            String::new()
        };
        notes.push(format!(
            "{} repeats {}, up to scale.{others} Their effects cannot be told apart: a penalty with a ridge in it shares the coefficient, and any other gives it to the first.",
            named(names, &[copy]),
            named(names, &[first])
        ));
    }
    if request.lambda.is_none() && path.last().is_some_and(|last| last.lambda == model.lambda) {
        notes.push(
            "The best λ was the least that was tried, and the error had stopped falling.".into(),
        );
    }
    if path.len() * names.len() > LONGEST_PATH {
        notes.push("path.coefficients is left out, since it would have over 2²² numbers.".into());
    }
    match &analysis.intervals {
        Some(Err(why)) => notes.push(format!("There are no intervals or p-values: {why}.")),
        Some(Ok(Intervals { method, debiased, .. })) => {
            notes.push((*method).into());
            let lacking: Vec<_> = (0..names.len())
                .filter(|&at| debiased[at].is_nan() && constant.binary_search(&at).is_err())
                .collect();
            if !lacking.is_empty() {
                notes.push(format!(
                    "These have no interval, since other variables can stand in for them: {}.",
                    named(names, &lacking)
                ));
            }
        }
        None => {}
    }
    if !analysis.has_converged {
        notes.push("The solver did not reach full precision. duality_gap says how near it came, if the penalty is convex. A larger lambda or huber_delta is easier.".into());
    }
    notes
}
