//! The OpenAPI document, built from the models' declarations. A test pins it to `openapi.yaml`.
//!
//! Client generators read less of JSON Schema than validators do. So an enum has one type, an array
//! has `items`, and a `oneOf` that only constrains is kept inside an `allOf`. A generated client
//! sends every `default`, so one is declared only where sending it is the same as leaving it out.

mod models;
mod outputs;
mod paths;
mod schemas;
mod tools;
mod usage;

use serde::Serialize;
use serde_json::{Value, json};

use crate::catalogue::Catalogue;

const INTRODUCTION: &str = "\
When can a sparse signal be recovered, and how well?

A **model** maps named parameters to named fields. A **point** gives each parameter one value. \
A **grid** gives some of them an axis: a list (`0.1,0.2`) or a range (`0:1:50`, `1e-6:1:50:log`). \
Get a point from `/solve`, a grid from `/grid`, and a large grid, or one to keep, from `/jobs`.

On loopback no token is needed. Elsewhere, send `Authorization: Bearer TOKEN`.";

/// `server` is the public URL, if there is one.
pub fn document(catalogue: Catalogue, server: Option<&str>) -> Value {
    let mut schemas = schemas::shared();
    schemas.extend(models::schemas(catalogue));
    schemas.extend(tools::schemas());
    schemas.extend(usage::schemas());
    json!({
        "openapi": "3.1.0",
        "info": {
            "title": "phaseline",
            "version": env!("CARGO_PKG_VERSION"),
            "description": INTRODUCTION,
            "license": {"name": "MIT", "identifier": "MIT"},
        },
        "servers": [{"url": server.unwrap_or("/")}],
        "security": [{}, {"token": []}],
        "paths": paths::all(catalogue),
        "components": {
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
            "responses": paths::problem_responses(),
            "schemas": schemas,
        },
    })
}

pub fn yaml(catalogue: Catalogue, server: Option<&str>) -> String {
    yaml_serde::to_string(&document(catalogue, server)).expect("JSON is YAML")
}

fn reference(name: &str) -> Value {
    json!({"$ref": format!("#/components/schemas/{name}")})
}

/// An object that has all of these properties.
fn record(properties: Value) -> Value {
    let required: Vec<_> =
        properties.as_object().into_iter().flat_map(|all| all.keys().cloned()).collect();
    json!({"type": "object", "required": required, "properties": properties})
}

/// Makes an object need exactly one of these sets of properties.
fn require_one_of(schema: &mut Value, sets: &[Vec<&str>]) {
    let (keyword, additions): (_, Vec<Value>) = match sets {
        [only] => ("required", only.iter().map(|&name| name.into()).collect()),
        _ => {
            let choices: Value = sets.iter().map(|set| json!({"required": set})).collect();
            ("allOf", vec![json!({"oneOf": choices})])
        }
    };
    let earlier = schema[keyword].as_array().cloned().unwrap_or_default();
    schema[keyword] = [earlier, additions].concat().into();
}

fn choice(options: impl Serialize) -> Value {
    json!({"type": "string", "enum": options})
}

fn count() -> Value {
    json!({"type": "integer", "minimum": 0})
}

fn text() -> Value {
    json!({"type": "string"})
}

fn array(items: Value) -> Value {
    json!({"type": "array", "items": items})
}
