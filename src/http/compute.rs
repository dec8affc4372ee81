//! `/solve` and `/grid`: answers that the caller waits for.

use std::sync::Arc;

use axum::extract::State;
use axum::http::header;
use axum::response::{IntoResponse, Response};

use super::compress::Coding;
use super::download::download_grid;
use super::extract::{JsonBody, NoQuery};
use super::{App, Problem};
use crate::catalogue::Request;
use crate::parse::{Axes, Pairs, Query, read_request};
use crate::service::Errand;
use crate::write::{Header, Options};

const POINT_ONLY: Axes = Axes::Refused("For a grid, POST the same request to /jobs or /grid.");

pub async fn solve_query(
    State(app): State<Arc<App>>,
    errand: Errand,
    query: Query,
) -> Result<Response, Problem> {
    solve(&app, errand, read_request(app.service.catalogue, query.pairs()?, POINT_ONLY)?).await
}

pub async fn solve_body(
    State(app): State<Arc<App>>,
    errand: Errand,
    _: NoQuery,
    body: JsonBody,
) -> Result<Response, Problem> {
    let request = body.request(&app, &errand, POINT_ONLY).await?;
    solve(&app, errand, request).await
}

async fn solve(app: &App, errand: Errand, request: Request) -> Result<Response, Problem> {
    let answer =
        app.service.points.solve(errand.within(app.service.limits.patience), request).await?;
    let status = if answer.cached { "phaseline; hit" } else { "phaseline; fwd=miss" };
    let headers = [(header::CONTENT_TYPE, "application/json"), (header::CACHE_STATUS, status)];
    Ok((headers, answer.json).into_response())
}

pub async fn grid_query(
    State(app): State<Arc<App>>,
    errand: Errand,
    coding: Coding,
    query: Query,
) -> Result<Response, Problem> {
    let mut pairs = query.pairs()?;
    let options = pairs.split_off(Options::NAMES);
    grid(&app, errand, read_request(app.service.catalogue, pairs, Axes::Allowed)?, options, coding)
        .await
}

pub async fn grid_body(
    State(app): State<Arc<App>>,
    errand: Errand,
    coding: Coding,
    query: Query,
    body: JsonBody,
) -> Result<Response, Problem> {
    let request = body.request(&app, &errand, Axes::Allowed).await?;
    grid(&app, errand, request, query.pairs()?, coding).await
}

async fn grid(
    app: &App,
    errand: Errand,
    request: Request,
    options: Pairs<'_>,
    coding: Coding,
) -> Result<Response, Problem> {
    let options = Options::read(options, &Header::from(&request), app.service.catalogue)?;
    let name = request.model.name;
    let errand = errand.within(app.service.limits.patience);
    let table = app.service.direct.compute(errand.clone(), request, &options).await?;
    download_grid(errand, table, options, coding, name).await
}
