//! A regression's result, made by hand.

use phaseline::catalogue::find_tool;
use phaseline::data::{Array, Report};
use phaseline::parameter::Refusal;
use phaseline::parse::Pairs;
use phaseline::write::{ReportOptions, encode_report};

use super::rigged_tool::{real, report_of};

const LAMBDAS: [f64; 3] = [10.0, 1.0, 0.1];

/// Each variable is its name, its coefficient and its scale. Along the path, a coefficient is 0,
/// then as given, and then twice that.
pub fn fit(variables: &[(&str, f64, f64)]) -> Report {
    let count = variables.len();
    report_of([
        ("variable", Vec::from_iter(variables.iter().map(|it| it.0.to_owned())).into()),
        ("coefficients", real(&[count], |at| variables[at].1)),
        ("scale", real(&[count], |at| variables[at].2)),
        ("lambda", 1.0.into()),
        ("lambda_1se", 3.0.into()),
        ("path.lambda", LAMBDAS.to_vec().into()),
        ("path.coefficients", real(&[count, 3], |at| variables[at / 3].1 * (at % 3) as f64)),
        ("cross_validation.lambda", LAMBDAS.to_vec().into()),
        ("cross_validation.error", vec![9.0, 4.0, 6.0].into()),
        ("cross_validation.stderr", vec![0.5, 1.0, 2.0].into()),
    ])
}

/// With these fields set, or left out where they are `None`.
pub fn changed<const N: usize>(report: &Report, changes: [(&str, Option<Array>); N]) -> Report {
    let mut result = Report::default();
    for (name, array) in report.fields().filter(|(name, _)| changes.iter().all(|it| it.0 != *name))
    {
        result.put(name, array.clone());
    }
    for (name, array) in changes.into_iter().filter_map(|(name, array)| Some((name, array?))) {
        result.put(name, array);
    }
    result
}

/// As `/regress` would send it for these `name=value` words.
pub fn sent(report: &Report, words: &str) -> Result<Vec<u8>, Refusal> {
    let tool = find_tool("regress").unwrap();
    let options = ReportOptions::take(&mut Pairs::from_words(words.split(' '))?, tool)?;
    Ok(encode_report(tool, report.clone(), &options)?.flat_map(Result::unwrap).collect())
}

pub fn text(report: &Report, words: &str) -> String {
    String::from_utf8(sent(report, words).unwrap()).unwrap()
}
