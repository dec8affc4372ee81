//! An id, a log line and a count for each request.

use std::sync::Arc;
use std::time::Instant;

use axum::extract::{MatchedPath, Request, State};
use axum::http::HeaderValue;
use axum::middleware::Next;
use axum::response::Response;
use uuid::Uuid;

use super::tokens::Caller;
use super::{App, REQUEST_ID};

pub async fn observe(State(app): State<Arc<App>>, request: Request, next: Next) -> Response {
    let started = Instant::now();
    let offered = request.headers().get(REQUEST_ID).and_then(|id| id.to_str().ok());
    let offered = offered.filter(|id| (1..=128).contains(&id.len()));
    let id = offered.map_or_else(|| Uuid::new_v4().to_string(), str::to_owned);
    let method = request.method().clone();
    // The pattern is logged, not the URL, into which someone may have put a token by mistake.
    let route = request.extensions().get::<MatchedPath>().cloned();
    let route = route.as_ref().map_or("unknown", MatchedPath::as_str);

    let mut response = next.run(request).await;

    let (status, elapsed) = (response.status().as_u16(), started.elapsed());
    app.service.metrics.count_request(route, status, elapsed);
    // Monitors call these every few seconds, for months.
    if status != 200 || !matches!(route, "/health" | "/metrics") {
        let caller = response.extensions().get::<Caller>().map(|caller| &*caller.name);
        let micros = elapsed.as_micros() as u64;
        tracing::info!(request_id = id, %method, route, status, micros, caller, "answered");
    }
    response.headers_mut().extend(HeaderValue::try_from(id).map(|id| (REQUEST_ID, id)));
    response
}
