//! A job's progress as server-sent events.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::State;
use axum::http::{HeaderMap, HeaderName, StatusCode};
use axum::response::sse::{Event, KeepAlive, Sse};
use axum::response::{IntoResponse, Response};
use futures_util::stream::unfold;
use tokio::sync::watch;

use super::App;
use super::extract::NoQuery;
use super::job_view::JobView;
use super::jobs::Readable;
use crate::service::Job;

pub const LAST_EVENT_ID: HeaderName = HeaderName::from_static("last-event-id");
const HEARTBEAT: Duration = Duration::from_secs(10);
/// Tiles can finish hundreds of times a second.
const LEAST_INTERVAL: Duration = Duration::from_millis(100);

pub async fn stream(
    State(app): State<Arc<App>>,
    _: NoQuery,
    Readable(job): Readable,
    headers: HeaderMap,
) -> Response {
    // An EventSource connects again whenever a stream ends, until it is answered 204.
    if has_seen_the_end(&headers, &job.borrow()) {
        return StatusCode::NO_CONTENT.into_response();
    }
    let events = unfold(Some((app, job, None)), |state| async {
        let (app, mut receiver, sent_share) = state?;
        if let Some(share) = sent_share {
            tokio::select! {
                change = next_change(&mut receiver, share) => change?,
                () = app.closed() => return None,
            }
        }
        let job = receiver.borrow_and_update().clone();
        let goes_on = !job.state.has_ended();
        let (id, view) = (event_id(&job), JobView::new(job, &app.site));
        let event = Event::default().id(id).json_data(&view);
        Some((event, goes_on.then_some((app, receiver, Some(view.share_done)))))
    });
    let events = Sse::new(events).keep_alive(KeepAlive::new().interval(HEARTBEAT));
    ([("x-accel-buffering", "no")], events).into_response()
}

/// Made from the job alone, so that it still holds after a restart.
fn event_id(job: &Job) -> String {
    format!("{}-{}", job.state.name(), job.progress.done)
}

fn has_seen_the_end(headers: &HeaderMap, job: &Job) -> bool {
    job.state.has_ended() && headers.get(LAST_EVENT_ID).is_some_and(|seen| *seen == event_id(job))
}

async fn next_change(job: &mut watch::Receiver<Job>, sent_share: Option<f64>) -> Option<()> {
    // Each event repeats the parameters, and a listed axis can make those megabytes long.
    let sending = Duration::from_micros(job.borrow().params.get().len() as u64);
    tokio::time::sleep(LEAST_INTERVAL + sending).await;
    // A solver's progress is not announced, so it is looked at.
    while job.borrow().share_done() == sent_share {
        tokio::select! {
            change = job.changed() => return change.ok(),
            () = tokio::time::sleep(LEAST_INTERVAL), if sent_share.is_some() => {}
        }
    }
    Some(())
}
