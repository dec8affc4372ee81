//! The models' and tools' part of `--help`.

use serde_json::json;

use crate::models::{CATALOGUE, Model, Parameter};
use crate::tools::{Part, Tool};

pub fn models(example: fn(&Model) -> &'static str) -> String {
    let describe = |model: &&Model| {
        let parameters: String = model.parameters.iter().map(parameter_line).collect();
        let fields: Vec<_> = model.all_outputs().map(|output| output.name).collect();
        let (name, summary, fields) = (model.name, model.summary, fields.join(", "));
        format!("\nmodel={name} {}\n  {summary}\n{parameters}  Fields: {fields}\n", example(model))
    };
    let models: String = CATALOGUE.iter().map(describe).collect();
    format!("Models, each with an example ({} is the default):\n{models}", CATALOGUE[0].name)
}

pub fn tool(tool: &Tool) -> String {
    let lines = |parts: &[Part]| {
        parts
            .iter()
            .map(|part| format!("    {}: {}\n", part.name, part.meaning))
            .collect::<String>()
    };
    let options: String = tool.options.iter().map(parameter_line).collect();
    let (files, fields) = (lines(tool.parts), lines(tool.fields));
    format!(
        "Files, in order or as name=FILE:\n{files}\nOptions, as name=value:\n{options}\nIn the result:\n{fields}"
    )
}

fn parameter_line(parameter: &Parameter) -> String {
    let default =
        parameter.default_setting().map(|default| format!("; default {}", json!(default)));
    let Parameter { name, meaning, domain, .. } = parameter;
    format!("    {name}: {meaning} ({domain}{})\n", default.unwrap_or_default())
}
