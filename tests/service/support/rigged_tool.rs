//! Results made by hand, and a tool that returns one after reporting progress at gates.

use std::sync::LazyLock;

use phaseline::catalogue::{Task, Tool, find_tool};
use phaseline::data::{Array, Report, Scalar};
use phaseline::parameter::{Domain, Interval, Parameter, Refusal};
use phaseline::parse::Pairs;
use phaseline::write::{ReportOptions, encode_report};

use super::eventually;
use super::rigged::{Rigged, gate};

pub fn recover() -> &'static Tool {
    find_tool("recover").unwrap()
}

pub fn real(shape: &[usize], entry: impl Fn(usize) -> f64) -> Array {
    Array::of(shape.into(), (0..shape.iter().product()).map(entry).collect(), Scalar::Real)
}

pub fn complex(shape: &[usize], entry: impl Fn(usize) -> [f64; 2]) -> Array {
    Array::of(shape.into(), (0..shape.iter().product()).flat_map(entry).collect(), Scalar::Complex)
}

pub fn flags(shape: &[usize], entry: impl Fn(usize) -> bool) -> Array {
    let all: Vec<_> = (0..shape.iter().product()).map(entry).collect();
    Array { shape: shape.into(), ..all.into() }
}

pub fn report_of<const N: usize>(fields: [(&str, Array); N]) -> Report {
    let mut report = Report::default();
    fields.into_iter().for_each(|(name, array)| report.put(name, array));
    report
}

/// As `/recover` would send it for these `name=value` words.
pub fn chunks(report: &Report, words: &str) -> Result<Vec<Vec<u8>>, Refusal> {
    let options = ReportOptions::take(&mut Pairs::from_words(words.split(' '))?, recover())?;
    Ok(encode_report(recover(), report.clone(), &options)?.map(Result::unwrap).collect())
}

pub fn encoded(report: &Report, words: &str) -> Vec<u8> {
    chunks(report, words).unwrap().concat()
}

/// What the gated tool gives. The mask's length is no multiple of 8, and an array follows it.
pub fn image_result() -> Report {
    report_of([
        ("converged", true.into()),
        ("mask", flags(&[301, 303], |index| index % 3 == 0)),
        ("x", complex(&[301, 303], |index| [index as f64, -0.1 * index as f64])),
    ])
}

/// It is a quarter done until `gate` opens, and then three quarters until the next one does.
static GATED: LazyLock<Tool> = LazyLock::new(|| Tool {
    inputs: &[],
    parameters: vec![Parameter::new("gate", "", Domain::Number(Interval::closed(0.0, 1e6)))],
    check: |_| Ok(()),
    prepare: |settings, _| {
        let first = settings.number("gate").unwrap() as u32;
        let solve = move |stop: &phaseline::grid::Stop| {
            for (number, share) in [(first, 0.25), (first + 1, 0.759)] {
                stop.advance_to(share);
                gate(number, |gate| gate.entered += 1);
                eventually(|| gate(number, |gate| gate.is_open).then_some(()));
            }
            Ok(image_result())
        };
        Ok(Task { memory: 1, result_bytes: 2 << 20, solve: Box::new(solve) })
    },
    ..*recover()
});

impl Rigged {
    /// Submits a job of the gated tool, which passes for one of `/recover`, and returns its path.
    pub fn submit_gated(&self, gate: u32) -> String {
        let upload = self.app.service.jobs.begin_upload(&"local".into()).unwrap();
        let word = format!("gate={gate}");
        let submitted = upload.submit(&GATED, Pairs::from_words([word.as_str()]).unwrap());
        let (submission, attendance) = self.runtime.block_on(submitted).unwrap();
        attendance.keep_job();
        format!("/jobs/{}", submission.job.borrow().id)
    }
}
