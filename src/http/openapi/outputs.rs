//! The schemas of results' fields, from their declarations.

use serde_json::{Value, json};

use super::{array, record, reference};
use crate::catalogue::{Output, OutputKind};

const MAX_DIMENSIONS: usize = 4;

/// A model's field, which is null where the solver did not converge.
pub fn cell(output: &Output) -> Value {
    let mut schema = match output.kind {
        OutputKind::Integer => json!({"type": ["integer", "null"]}),
        OutputKind::Category(labels) => {
            json!({"enum": labels.iter().map(Some).chain([None]).collect::<Vec<_>>()})
        }
        OutputKind::Number | OutputKind::Flag | OutputKind::Text => single(output.kind),
    };
    schema["description"] = output.meaning.into();
    schema
}

fn single(kind: OutputKind) -> Value {
    match kind {
        OutputKind::Number => json!({"type": ["number", "null"]}),
        OutputKind::Integer => json!({"type": "integer"}),
        OutputKind::Flag => json!({"type": "boolean"}),
        OutputKind::Category(labels) => json!({"type": "string", "enum": labels}),
        OutputKind::Text => json!({"type": "string"}),
    }
}

/// A tool's whole result.
pub fn report(outputs: impl Iterator<Item = &'static Output>) -> Value {
    group(&outputs.filter(|output| !output.is_key()).collect::<Vec<_>>(), 0)
}

/// The outputs' names agree before `depth`.
fn group(outputs: &[&Output], depth: usize) -> Value {
    let part = |output: &Output, depth| output.name.split('.').nth(depth);
    let mut properties = json!({});
    let mut required = Vec::new();
    for members in outputs.chunk_by(|a, b| part(a, depth) == part(b, depth)) {
        let first = members[0];
        let name = part(first, depth).expect("a name as deep as its group");
        properties[name] = match part(first, depth + 1) {
            None => field(first),
            Some(_) if first.is_in_records && part(first, depth + 2).is_none() => {
                array(group(members, depth + 1))
            }
            Some(_) => group(members, depth + 1),
        };
        required.extend(members.iter().any(|output| !output.is_optional).then_some(name));
    }
    json!({"type": "object", "required": required, "properties": properties})
}

fn field(output: &Output) -> Value {
    // A list of records is the output's first dimension.
    let axes = &output.axes[usize::from(output.is_in_records)..];
    let nest = |inner, &axis: &&str| match output.key().is_some_and(|key| key.name == axis) {
        true => json!({"type": "object", "additionalProperties": inner}),
        false => array(inner),
    };
    let mut schema = match output.kind {
        kind if !output.is_shaped => axes.iter().rfold(single(kind), nest),
        OutputKind::Number => json!({"anyOf": [shaped(output.kind), reference("ComplexArray")]}),
        kind => shaped(kind),
    };
    schema["description"] = output.meaning.into();
    schema
}

/// Lists, nested as deep as the signal has dimensions.
fn shaped(kind: OutputKind) -> Value {
    let deepen = |inner, _| array(json!({"anyOf": [single(kind), inner]}));
    (1..MAX_DIMENSIONS).fold(array(single(kind)), deepen)
}

pub fn complex_array() -> Value {
    let half = shaped(OutputKind::Number);
    let mut schema = record(json!({"re": half, "im": half}));
    schema["description"] = "The real and the imaginary parts, each nested by the shape.".into();
    schema
}
