//! A tool's result as the store keeps it.
//!
//! It is one line of JSON that lists the arrays, and then their numbers as little-endian bytes.
//! A store of version 2 has the result's own JSON instead, which is an object and not a list.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::catalogue::{NODE, Output, OutputKind, Tool};
use crate::data::{Array, Report, Values};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Listed {
    Numbers,
    Complex,
    Integers,
    Flags(Vec<bool>),
    Texts(Vec<Box<str>>),
}

pub fn pack(report: &Report) -> Vec<u8> {
    let mut numbers = Vec::new();
    let mut listing = Vec::new();
    for (name, Array { shape, values }) in report.fields() {
        let listed = match values {
            Values::Numbers(all) => {
                numbers.extend(all.iter().flat_map(|number| number.to_le_bytes()));
                Listed::Numbers
            }
            Values::Complex(all) => {
                numbers.extend(all.iter().flat_map(|number| number.to_le_bytes()));
                Listed::Complex
            }
            Values::Integers(all) => {
                numbers.extend(all.iter().flat_map(|integer| integer.to_le_bytes()));
                Listed::Integers
            }
            Values::Flags(all) => Listed::Flags(all.clone()),
            Values::Texts(all) => Listed::Texts(all.clone()),
        };
        listing.push((name, shape, listed));
    }
    let line = serde_json::to_vec(&listing).expect("plain JSON");
    [&line[..], b"\n", &numbers].concat()
}

/// `None` if it is damaged.
pub fn unpack(bytes: &[u8], tool: &Tool) -> Option<Report> {
    if bytes.starts_with(b"{") {
        return from_json(&serde_json::from_slice(bytes).ok()?, tool);
    }
    let (line, rest) = bytes.split_at(bytes.iter().position(|&byte| byte == b'\n')? + 1);
    let listing: Vec<(String, Vec<usize>, Listed)> = serde_json::from_slice(line).ok()?;
    let mut words = rest.as_chunks::<8>().0;
    let mut report = Report::default();
    for (name, shape, listed) in listing {
        let mut own = |parts| {
            Some(words.split_off(..parts * shape.iter().product::<usize>())?.iter().copied())
        };
        let values = match listed {
            Listed::Numbers => Values::Numbers(own(1)?.map(f64::from_le_bytes).collect()),
            Listed::Complex => Values::Complex(own(2)?.map(f64::from_le_bytes).collect()),
            Listed::Integers => Values::Integers(own(1)?.map(i64::from_le_bytes).collect()),
            Listed::Flags(all) => Values::Flags(all),
            Listed::Texts(all) => Values::Texts(all),
        };
        report.put(&name, Array { shape, values });
    }
    Some(report)
}

fn from_json(json: &Value, tool: &Tool) -> Option<Report> {
    let mut report = Report::default();
    for output in tool.all_outputs() {
        let Some(mut level) = find(json, output) else { continue };
        let mut shape = Vec::from_iter(output.is_in_records.then_some(level.len()));
        if output.is_by_node() && report.get(NODE.name).is_none() {
            report.put(NODE.name, Vec::from_iter(level[0].as_object()?.keys().cloned()));
        }
        while shape.len() < output.axes.len() {
            let count = level.len().max(1);
            level = level.into_iter().flat_map(children).collect();
            shape.push(level.len() / count);
        }
        let leaves = level.into_iter();
        let values = match output.kind {
            OutputKind::Number => {
                Values::Numbers(leaves.map(|leaf| leaf.as_f64().unwrap_or(f64::NAN)).collect())
            }
            OutputKind::Integer => {
                Values::Integers(leaves.map(Value::as_i64).collect::<Option<_>>()?)
            }
            OutputKind::Flag => Values::Flags(leaves.map(Value::as_bool).collect::<Option<_>>()?),
            OutputKind::Category(_) | OutputKind::Text => Values::Texts(
                leaves.map(|leaf| leaf.as_str().map(Box::from)).collect::<Option<_>>()?,
            ),
        };
        report.put(output.name, Array { shape, values });
    }
    Some(report)
}

/// The output's value or, if it is in records, its value in each.
fn find<'a>(json: &'a Value, output: &Output) -> Option<Vec<&'a Value>> {
    let at = |name: &str| name.split('.').try_fold(json, |group, member| group.get(member));
    match output.name.rsplit_once('.').filter(|_| output.is_in_records) {
        Some((group, member)) => children(at(group)?).map(|record| record.get(member)).collect(),
        None => Some(vec![at(output.name)?]),
    }
}

fn children(value: &Value) -> impl Iterator<Item = &Value> {
    let members = value.as_object().into_iter().flat_map(|object| object.values());
    value.as_array().into_iter().flatten().chain(members)
}
