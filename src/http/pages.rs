//! Static pages, all inside the binary. Their links are relative, so they work under a subpath.

use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::http::{HeaderValue, Uri, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use bytes::Bytes;
use include_dir::{Dir, include_dir};
use tokio::task::spawn_blocking;

use super::extract::Segment;
use super::{App, no_route, openapi};

/// The API browser shows a PNG result from a `blob:` URL.
const POLICY: &str = "default-src 'self'; img-src 'self' data: blob:; \
                      style-src 'self' 'unsafe-inline'; object-src 'none'; base-uri 'none'; \
                      frame-ancestors 'none'";

static WEB: Dir = include_dir!("$CARGO_MANIFEST_DIR/web");

pub fn router() -> Router<Arc<App>> {
    let page = |name: &'static str| get(move |uri| web_file(Segment(name.into()), uri));
    Router::new()
        .route("/", page("index.html"))
        .route("/docs", page("docs.html"))
        .route("/docs/", get(Redirect::permanent("../docs")))
        .route("/docs/{file}", get(swagger_file))
        .route("/web/{file}", get(web_file))
        .route("/openapi.yaml", get(specification))
}

async fn web_file(Segment(name): Segment, uri: Uri) -> Response {
    let media_type = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/plain; charset=utf-8",
    };
    let Some(file) = WEB.get_file(&name) else { return no_route(uri).await.into_response() };
    // After an upgrade, no browser may mix old modules with new ones.
    ([(header::CONTENT_TYPE, media_type), (header::CACHE_CONTROL, "no-cache")], file.contents())
        .into_response()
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

/// Made once, since anyone may ask for it, and making it solves every model's example.
async fn specification(State(app): State<Arc<App>>) -> impl IntoResponse {
    let server = app.site.public_url.is_some().then(|| app.site.link(""));
    let catalogue = app.service.catalogue;
    let make = || async {
        let yaml = spawn_blocking(move || openapi::yaml(catalogue, server.as_deref()));
        Bytes::from(yaml.await.expect("the examples can be solved"))
    };
    (
        [(header::CONTENT_TYPE, "application/yaml")],
        app.specification.get_or_init(make).await.clone(),
    )
}

/// On every response, so that a browser never runs or frames what it should only show.
pub async fn protect(request: axum::extract::Request, next: Next) -> Response {
    let mut response = next.run(request).await;
    let headers = response.headers_mut();
    headers.insert(header::CONTENT_SECURITY_POLICY, const { HeaderValue::from_static(POLICY) });
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, const { HeaderValue::from_static("nosniff") });
    response
}
