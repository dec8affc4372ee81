//! Static pages, all inside the binary. Their links are relative, so they work under a subpath.

use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::http::{HeaderValue, Uri, header};
use axum::middleware::Next;
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum::routing::get;

use super::extract::Segment;
use super::{App, no_route, openapi};
use crate::service::blocking;

const POLICY: &str = "default-src 'self'; img-src 'self' data: blob:; \
                      style-src 'self' 'unsafe-inline'; base-uri 'none'; frame-ancestors 'none'";

pub fn router() -> Router<Arc<App>> {
    let script = ([(header::CONTENT_TYPE, "text/javascript")], include_str!("../../web/docs.js"));
    Router::new()
        .route("/", get(Redirect::temporary("docs")))
        .route("/docs", get(Html(include_str!("../../web/docs.html"))))
        .route("/docs/", get(Redirect::permanent("../docs")))
        .route("/docs/start.js", get(script))
        .route("/docs/{file}", get(swagger_file))
        .route("/openapi.yaml", get(specification))
}

async fn swagger_file(Segment(name): Segment, uri: Uri) -> Response {
    let needed = ["swagger-ui.css", "swagger-ui-bundle.js"].contains(&name.as_str());
    match needed.then(|| utoipa_swagger_ui::serve(&name, Arc::default()).ok()).flatten().flatten() {
        Some(file) => {
            ([(header::CONTENT_TYPE, file.content_type)], file.bytes.into_owned()).into_response()
        }
        None => no_route(uri).await.into_response(),
    }
}

async fn specification(State(app): State<Arc<App>>) -> impl IntoResponse {
    let server = app.site.public_url.is_some().then(|| app.site.link(""));
    let yaml = blocking(move || openapi::yaml(app.service.catalogue, server.as_deref())).await;
    ([(header::CONTENT_TYPE, "application/yaml")], yaml)
}

/// On every response, so that a browser never runs or frames what it should only show.
pub async fn protect(request: axum::extract::Request, next: Next) -> Response {
    let mut response = next.run(request).await;
    let headers = response.headers_mut();
    headers.insert(header::CONTENT_SECURITY_POLICY, const { HeaderValue::from_static(POLICY) });
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, const { HeaderValue::from_static("nosniff") });
    response
}
