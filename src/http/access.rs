//! Who is calling, and whether their role allows the method.

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::{HeaderMap, Method, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::seats::Seat;
use super::tokens::{Caller, Role};
use super::{App, Problem, Tokens, site};

pub enum Access {
    /// Everyone is `local`, and may do everything.
    Open,
    Tokens(Tokens),
}

impl Access {
    fn identify(&self, headers: &HeaderMap) -> Result<Caller, Problem> {
        let Self::Tokens(tokens) = self else {
            return Ok(Caller { name: "local".into(), role: Role::Admin });
        };
        let value = headers.get(header::AUTHORIZATION).and_then(|value| value.to_str().ok());
        let detail = match value.and_then(|value| value.split_once(' ')) {
            Some((scheme, token)) if scheme.eq_ignore_ascii_case("bearer") => {
                match tokens.identify(token.trim()) {
                    Some(caller) => return Ok(caller),
                    None => "This token is not known. Ask whoever runs this service for yours.",
                }
            }
            _ => "Send your token in a header, as Authorization: Bearer TOKEN, and never in a URL.",
        };
        Err(Problem::new(StatusCode::UNAUTHORIZED, "unauthorized", detail))
    }
}

/// Guards every route but `/health` and the static pages.
pub async fn admit(
    State(app): State<Arc<App>>,
    mut request: Request,
    next: Next,
) -> Result<Response, Problem> {
    site::refuse_unseen_requests(request.method(), request.headers())?;
    let caller = app.access.identify(request.headers())?;
    let seat = request.extensions().get::<Arc<Seat>>().expect("every connection has one");
    let mut response = if let Err(refusal) = seat.give_to(&caller.name) {
        ([(header::CONNECTION, "close")], Problem::from(refusal)).into_response()
    } else if caller.role == Role::Read && ![Method::GET, Method::HEAD].contains(request.method()) {
        let detail = "A read token allows only GET. /solve and /grid take a query string too.";
        Problem::forbidden("read_only", detail).into_response()
    } else {
        request.extensions_mut().insert(caller.clone());
        next.run(request).await
    };
    // For the request log.
    response.extensions_mut().insert(caller);
    Ok(response)
}
