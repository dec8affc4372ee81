//! Sending a grid's result.

use std::io;

use axum::body::Body;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use futures_util::stream::try_unfold;

use super::compress::Coding;
use super::{App, Problem};
use crate::formats::{Chunks, Format, Options, Table, encode};
use crate::service::{ServiceError, StoreError, blocking};

pub async fn download(
    app: &App,
    table: Table,
    options: Options,
    coding: Coding,
    file_stem: &str,
) -> Result<Response, Problem> {
    let format = options.format;
    let coding = if format == Format::Png { Coding::Identity } else { coding };
    let chunks = coding.apply(encode(table, options));
    let body = if format.is_picture() { draw(app, chunks).await? } else { stream(chunks) };
    let is_viewable = format == Format::Json || format.is_picture();
    let disposition = if is_viewable { "inline" } else { "attachment" };
    let disposition = format!(r#"{disposition}; filename="{file_stem}.{}""#, format.name());
    let headers = [
        (header::CONTENT_TYPE, format.media_type()),
        (header::CONTENT_DISPOSITION, &disposition),
        (header::VARY, "accept-encoding"),
    ];
    let coded = (coding != Coding::Identity).then_some([(header::CONTENT_ENCODING, coding.name())]);
    Ok((headers, coded, body).into_response())
}

/// Each chunk is encoded when the connection is ready for it. An error breaks the
/// connection off, so that a part can never pass for the whole.
fn stream(chunks: Chunks) -> Body {
    Body::from_stream(try_unfold(chunks, |mut chunks: Chunks| {
        blocking(move || {
            let chunk = chunks.next().transpose();
            let chunk =
                chunk.inspect_err(|error| tracing::warn!(%error, "a download was broken off"));
            chunk.map(|chunk| chunk.map(|chunk| (chunk, chunks)))
        })
    }))
}

async fn draw(app: &App, chunks: Chunks) -> Result<Body, ServiceError> {
    let easel = app.easels.clone().acquire_owned().await;
    let drawn = blocking(move || {
        let _held_even_if_the_caller_leaves = easel;
        chunks.collect::<io::Result<Vec<_>>>()
    });
    Ok(drawn.await.map_err(StoreError::from)?.concat().into())
}
