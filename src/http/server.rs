//! Connections: accepting them, timing them out, and closing them in good order.

use std::error::Error;
use std::io;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::io::{copy, sink};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::mpsc;
use tokio::time::{sleep, timeout};
use tokio_io_timeout::TimeoutStream;

use super::seats::{Seat, Seats};
use super::{App, router};

/// How long responses in progress get at shutdown.
const GRACE: Duration = Duration::from_secs(2);
const LINGER: Duration = Duration::from_secs(2);

/// Serves until [`App::close`] is called.
pub async fn serve(listener: TcpListener, app: Arc<App>) {
    let router = router(&app);
    // Each connection holds a sender, so the channel closes with the last of them.
    let (in_progress, mut all_done) = mpsc::channel::<()>(1);
    let mut closed = pin!(app.closed());
    let seats = Seats::new(app.service.connections.clone());
    for number in 0.. {
        let accepted = tokio::select! {
            accepted = listener.accept() => accepted,
            () = &mut closed => break,
        };
        match accepted {
            Ok((stream, _)) => {
                let (router, app, in_progress) = (router.clone(), app.clone(), in_progress.clone());
                seats.seat(number, |seat| converse(stream, seat, router, app, in_progress)).await;
            }
            Err(error) => {
                tracing::warn!(%error, "cannot accept a connection");
                sleep(Duration::from_millis(200)).await;
            }
        }
    }
    drop((listener, in_progress));
    if timeout(GRACE, all_done.recv()).await.is_err() {
        tracing::info!("breaking off the responses still in progress");
    }
}

async fn converse(
    mut stream: TcpStream,
    seat: Arc<Seat>,
    router: Router,
    app: Arc<App>,
    in_progress: mpsc::Sender<()>,
) {
    // Failing that only costs latency.
    let _ = stream.set_nodelay(true);
    let outcome = exchange(&mut stream, &seat, router, &app).await;
    drop(in_progress);
    match outcome {
        // Closing with input unread resets the connection, and a client that is still sending
        // a refused body would never see why. So that input is read and thrown away for a while.
        Ok(()) => drop(timeout(LINGER, copy(&mut stream, &mut sink())).await),
        Err(error) if is_stall(&error) => tracing::info!("cut off a download that had stalled"),
        Err(error) => tracing::debug!(%error, "a connection ended early"),
    }
}

async fn exchange(
    stream: &mut TcpStream,
    seat: &Arc<Seat>,
    router: Router,
    app: &App,
) -> hyper::Result<()> {
    let mut stream = TimeoutStream::new(stream);
    stream.set_write_timeout(Some(app.timeouts.transfer));
    let service = TowerToHyperService::new(router);
    let service = service_fn(|mut request: hyper::Request<Incoming>| {
        request.extensions_mut().insert(seat.clone());
        service.call(request)
    });
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(app.timeouts.idle)
        .serve_connection(TokioIo::new(Box::pin(stream)), service);
    let mut connection = pin!(connection);
    tokio::select! {
        biased;
        outcome = &mut connection => return outcome,
        () = app.closed() => connection.as_mut().graceful_shutdown(),
    }
    connection.await
}

fn is_stall(error: &hyper::Error) -> bool {
    let cause = error.source().and_then(|cause| cause.downcast_ref::<io::Error>());
    cause.is_some_and(|cause| cause.kind() == io::ErrorKind::TimedOut)
}
