//! The routes that take a user's own files, such as `/recover`.

use std::sync::Arc;
use std::time::Duration;

use axum::Extension;
use axum::extract::{Request, State};
use axum::http::{HeaderName, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, post};

use super::extract::Wait;
use super::jobs::{JobView, after_waiting};
use super::tokens::Caller;
use super::{App, Problem, form, json_line};
use crate::input::Query;
use crate::service::{Job, blocking};
use crate::tools::{Encoding, Tool};

pub const CONVERGED: HeaderName = HeaderName::from_static("phaseline-converged");

pub fn route(tool: &'static Tool) -> MethodRouter<Arc<App>> {
    post(move |State(app), Extension(caller), wait, query, request| {
        run(tool, app, caller, wait, query, request)
    })
}

async fn run(
    tool: &'static Tool,
    app: Arc<App>,
    caller: Caller,
    wait: Wait,
    mut options: Query,
    request: Request,
) -> Result<Response, Problem> {
    let jobs = app.service.jobs.clone();
    let upload = blocking(move || jobs.begin_upload(caller.name)).await?;
    let upload = form::receive(&app, tool, upload, request, &mut options).await?;
    let turn = app.checks.clone().acquire_owned().await;
    let submit = move || -> Result<_, Problem> {
        let (_held_even_if_the_caller_leaves, mut pairs) = (turn, options.pairs()?);
        let encoding = Encoding::take(&mut pairs)?;
        Ok((upload.submit(tool, pairs)?, encoding))
    };
    let (submission, encoding) = blocking(submit).await?;

    let job = after_waiting(&app, submission.job, wait.0.unwrap_or(Duration::MAX)).await;
    let location = [(header::LOCATION, app.site.link(&format!("/jobs/{}", job.id)))];
    if !job.state.has_ended() || wait.0 == Some(Duration::ZERO) {
        return Ok((StatusCode::ACCEPTED, location, json_line(&JobView::new(job, &app.site)))
            .into_response());
    }
    Ok((location, report(&app, job, encoding).await).into_response())
}

pub async fn report(app: &App, job: Job, encoding: Encoding) -> Result<Response, Problem> {
    let disposition = if encoding == Encoding::Json { "inline" } else { "attachment" };
    let disposition =
        format!(r#"{disposition}; filename="{}-{}.{}""#, job.model, job.id, encoding.name());
    let jobs = app.service.jobs.clone();
    // CSV and NPY have nowhere else to say it.
    let converged = (job.progress.unconverged == 0).to_string();
    let bytes = blocking(move || jobs.report(&job, encoding)).await?;
    Ok((
        [
            (header::CONTENT_TYPE, encoding.media_type()),
            (header::CONTENT_DISPOSITION, &disposition),
            (CONVERGED, &converged),
        ],
        bytes,
    )
        .into_response())
}
