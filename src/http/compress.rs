//! Compressing a download where it is encoded. In a middleware, the megabytes would be
//! compressed on Tokio's threads, and every other request would wait for them.

use std::convert::Infallible;
use std::io::{self, Write};
use std::mem::take;

use axum::extract::FromRequestParts;
use axum::http::header;
use axum::http::request::Parts;
use flate2::write::GzEncoder;

use super::header_list::{Member, members};
use crate::write::Chunks;

/// The coding that the request's `Accept-Encoding` ranks highest (RFC 9110, section 12.5.3).
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Coding {
    Zstd,
    Gzip,
    Identity,
}

impl<S: Sync> FromRequestParts<S> for Coding {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Infallible> {
        let offers = members(&parts.headers, header::ACCEPT_ENCODING);
        let weight_of =
            |name: &str| offers.iter().filter(|offer| offered_name(offer) == name).find_map(weight);
        let ranked = [Self::Identity, Self::Gzip, Self::Zstd].into_iter().filter_map(|coding| {
            let named = weight_of(coding.name());
            let weight = named.or_else(|| weight_of("*")).filter(|&weight| weight > 0)?;
            Some((coding, (weight, named.is_some())))
        });
        // Of equals, `max_by_key` takes the last. If all are refused, the header is disregarded.
        let best = ranked.max_by_key(|&(_, rank)| rank);
        Ok(best.map_or(Self::Identity, |(coding, _)| coding))
    }
}

fn offered_name(offer: &Member) -> &str {
    if offer.head.name == "x-gzip" { "gzip" } else { &offer.head.name }
}

/// The q-value in thousandths, unless it is malformed.
fn weight(offer: &Member) -> Option<u16> {
    let stated = offer.parameters.iter().find(|parameter| parameter.name == "q");
    let quality: f64 = stated.map_or(Some(1.0), |stated| stated.value.parse().ok())?;
    (0.0..=1.0).contains(&quality).then(|| (quality * 1000.0).round() as u16)
}

impl Coding {
    pub fn name(self) -> &'static str {
        match self {
            Self::Zstd => "zstd",
            Self::Gzip => "gzip",
            Self::Identity => "identity",
        }
    }

    /// At the fastest level: doubles gain little from a harder search.
    pub fn apply(self, chunks: Chunks) -> Chunks {
        match self {
            Self::Identity => chunks,
            Self::Gzip => {
                let encoder = GzEncoder::new(Vec::new(), flate2::Compression::fast());
                through(chunks, encoder, GzEncoder::get_mut, GzEncoder::finish)
            }
            Self::Zstd => match zstd::Encoder::new(Vec::new(), 1) {
                Ok(encoder) => {
                    through(chunks, encoder, zstd::Encoder::get_mut, zstd::Encoder::finish)
                }
                Err(error) => Box::new(std::iter::once(Err(error))),
            },
        }
    }
}

fn through<E: Write + Send + 'static>(
    mut chunks: Chunks,
    encoder: E,
    output: fn(&mut E) -> &mut Vec<u8>,
    finish: fn(E) -> io::Result<Vec<u8>>,
) -> Chunks {
    let mut encoder = Some(encoder);
    Box::new(std::iter::from_fn(move || match chunks.next() {
        Some(chunk) => {
            let encoder = encoder.as_mut()?;
            Some(chunk.and_then(|chunk| encoder.write_all(&chunk)).map(|()| take(output(encoder))))
        }
        None => encoder.take().map(finish),
    }))
}
