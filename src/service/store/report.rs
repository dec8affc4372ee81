//! A tool's result as the store keeps it.
//!
//! It is one line of JSON that lists the arrays, and then their values as little-endian bytes.
//! A store of version 2 has the result's own JSON instead, which is an object and not a list.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::catalogue::{Output, OutputKind, Tool};
use crate::data::{Array, Report, Values};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Listed {
    Numbers,
    Complex,
    Integers,
    /// Flags, at one byte each.
    Bytes,
    /// As earlier versions wrote them.
    Flags(Vec<bool>),
    Texts(Vec<Box<str>>),
}

pub fn pack(report: &Report) -> Vec<u8> {
    let list = |values: &Values| match values {
        Values::Numbers(_) => Listed::Numbers,
        Values::Complex(_) => Listed::Complex,
        Values::Integers(_) => Listed::Integers,
        Values::Flags(_) => Listed::Bytes,
        Values::Texts(all) => Listed::Texts(all.clone()),
    };
    let listing: Vec<_> =
        report.fields().map(|(name, array)| (name, &array.shape, list(&array.values))).collect();
    let mut out = serde_json::to_vec(&listing).expect("plain JSON");
    out.push(b'\n');
    let bytes = listing.iter().map(|(_, shape, listed)| listed.bytes(shape));
    out.reserve_exact(bytes.sum());
    for (_, array) in report.fields() {
        match &array.values {
            Values::Numbers(all) | Values::Complex(all) => {
                out.extend(all.iter().flat_map(|number| number.to_le_bytes()));
            }
            Values::Integers(all) => out.extend(all.iter().flat_map(|it| it.to_le_bytes())),
            Values::Flags(all) => out.extend(all.iter().map(|&flag| u8::from(flag))),
            Values::Texts(_) => {}
        }
    }
    out
}

impl Listed {
    /// What the array takes after the line.
    fn bytes(&self, shape: &[usize]) -> usize {
        let width = match self {
            Self::Complex => 16,
            Self::Numbers | Self::Integers => 8,
            Self::Bytes => 1,
            Self::Flags(_) | Self::Texts(_) => 0,
        };
        width * shape.iter().product::<usize>()
    }
}

/// `None` if it is damaged.
pub fn unpack(bytes: &[u8], tool: &Tool) -> Option<Report> {
    if bytes.starts_with(b"{") {
        return from_json(&serde_json::from_slice(bytes).ok()?, tool);
    }
    let (line, mut rest) = bytes.split_at(bytes.iter().position(|&byte| byte == b'\n')? + 1);
    let listing: Vec<(String, Vec<usize>, Listed)> = serde_json::from_slice(line).ok()?;
    let mut report = Report::default();
    for (name, shape, listed) in listing {
        let own = rest.split_off(..listed.bytes(&shape))?;
        let words = own.as_chunks::<8>().0.iter().copied();
        let values = match listed {
            Listed::Numbers => Values::Numbers(words.map(f64::from_le_bytes).collect()),
            Listed::Complex => Values::Complex(words.map(f64::from_le_bytes).collect()),
            Listed::Integers => Values::Integers(words.map(i64::from_le_bytes).collect()),
            Listed::Bytes => Values::Flags(own.iter().map(|&byte| byte != 0).collect()),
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
        if let Some(key) = output.key().filter(|key| report.get(key.name).is_none()) {
            report.put(key.name, Vec::from_iter(level[0].as_object()?.keys().cloned()));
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
