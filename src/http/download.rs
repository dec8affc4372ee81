//! Streaming a grid's result.

use axum::body::Body;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use futures_util::stream::try_unfold;

use super::compress::Coding;
use crate::formats::{Chunks, Format, Options, Table, encode};
use crate::service::blocking;

/// Each chunk is encoded when the connection is ready for it. An error breaks the
/// connection off, so that a part can never pass for the whole.
pub fn download(table: Table, options: &Options, coding: Coding, file_stem: &str) -> Response {
    let format = options.format.unwrap_or(Format::Json);
    let next = |mut chunks: Chunks| {
        blocking(move || {
            let chunk = chunks.next().transpose();
            let chunk =
                chunk.inspect_err(|error| tracing::warn!(%error, "a download was broken off"));
            chunk.map(|chunk| chunk.map(|chunk| (chunk, chunks)))
        })
    };
    let disposition = if format == Format::Json { "inline" } else { "attachment" };
    let disposition = format!(r#"{disposition}; filename="{file_stem}.{}""#, format.name());
    let headers = [
        (header::CONTENT_TYPE, format.media_type()),
        (header::CONTENT_DISPOSITION, &disposition),
        (header::VARY, "accept-encoding"),
    ];
    let coded = (coding != Coding::Identity).then_some([(header::CONTENT_ENCODING, coding.name())]);
    (headers, coded, Body::from_stream(try_unfold(coding.apply(encode(table, format)), next)))
        .into_response()
}
