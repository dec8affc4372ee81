//! The schemas of `/me` and `/usage`.

use serde_json::{Map, Value, json};

use super::{array, choice, count, record, reference, text};
use crate::http::tokens::Role;

pub fn schemas() -> Map<String, Value> {
    let role = choice([Role::Admin, Role::Member, Role::Read]);
    let owner = record(json!({"name": text(), "usage": reference("Usage")}));
    let schemas = [
        ("Usage", usage()),
        ("Limits", limits()),
        ("Caller", record(json!({"name": text(), "role": role, "usage": reference("Usage")}))),
        ("UsageByOwner", record(json!({"limits": reference("Limits"), "owners": array(owner)}))),
    ];
    schemas.into_iter().map(|(name, schema)| (name.to_owned(), schema)).collect()
}

fn count_of(description: &str) -> Value {
    let mut schema = count();
    schema["description"] = description.into();
    schema
}

fn usage() -> Value {
    record(json!({
        "waiting_jobs": count_of("Jobs that are queued or running."),
        "disk_bytes": count_of("With unfinished jobs at their full size, and arriving_bytes."),
        "arriving_bytes": count_of("Of uploads that are still being received."),
        "memory_bytes": count_of("Held for work in progress, and for bodies that are being read."),
        "sending_bytes": count_of("The answers of `/grid` and results of uploads that are being sent."),
        "connections": count_of("Open now."),
        "cpu_seconds": {"type": "number", "minimum": 0, "description": "Since the server started."},
    }))
}

fn limits() -> Value {
    let mut limits = record(json!({
        "threads": count(),
        "waiting_jobs": count(),
        "disk_bytes": count(),
        "memory_bytes": count(),
        "connections": count(),
    }));
    limits["description"] = "What all owners share.".into();
    limits
}
