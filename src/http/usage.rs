//! `/me` and `/usage`: who is calling, and who holds what.

use std::sync::Arc;

use axum::Extension;
use axum::extract::State;
use axum::response::Response;
use serde_json::json;

use super::extract::NoQuery;
use super::tokens::{Caller, Role};
use super::{App, Problem, json_line};
use crate::service::Errand;

pub async fn own(
    State(app): State<Arc<App>>,
    Extension(Caller { name, role }): Extension<Caller>,
    errand: Errand,
    _: NoQuery,
) -> Result<Response, Problem> {
    let usage =
        errand.briefly(move || app.service.usages()).await?.remove(&*name).unwrap_or_default();
    Ok(json_line(&json!({"name": name, "role": role, "usage": usage})))
}

pub async fn of_all(
    State(app): State<Arc<App>>,
    Extension(caller): Extension<Caller>,
    errand: Errand,
    _: NoQuery,
) -> Result<Response, Problem> {
    if caller.role != Role::Admin {
        let detail = "Only an admin can see what everyone holds. GET /me has your own usage.";
        return Err(Problem::forbidden("not_admin", detail));
    }
    let limits = &app.service.limits;
    let limits = json!({
        "threads": limits.threads,
        "waiting_jobs": limits.waiting_jobs,
        "disk_bytes": limits.disk_bytes,
        "memory_bytes": limits.memory_bytes,
        "connections": limits.connections,
    });
    let usages = errand.briefly(move || app.service.usages()).await?;
    let owners: Vec<_> =
        usages.iter().map(|(name, usage)| json!({"name": name, "usage": usage})).collect();
    Ok(json_line(&json!({"limits": limits, "owners": owners})))
}
