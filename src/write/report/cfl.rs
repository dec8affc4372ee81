//! BART's pair of files: the dimensions as text in `.hdr`, and column-major complex64 in `.cfl`.

use std::iter::once;

use crate::data::Array;
use crate::write::archive::{Entry, archive};
use crate::write::{Chunks, VALUES_PER_CHUNK, pieces};

pub struct Cfl {
    pub header: String,
    pub data: Chunks,
    bytes: u64,
}

impl Cfl {
    pub(super) fn of(array: Array) -> Self {
        let sides: Vec<_> = array.shape.iter().map(usize::to_string).collect();
        let (count, strides) = (array.count(), array.strides());
        let (mut place, mut index) = (vec![0; sides.len()], 0);
        let data = pieces(0..count, VALUES_PER_CHUNK).map(move |run| {
            let mut out = Vec::with_capacity(run.len());
            for _ in run {
                out.push(array.values.entry(index).map(|part| (part as f32).to_le_bytes()));
                // The first axis changes fastest.
                for ((at, side), stride) in place.iter_mut().zip(&array.shape).zip(&strides) {
                    (*at, index) = (*at + 1, index + stride);
                    if *at < *side {
                        break;
                    }
                    (*at, index) = (0, index - side * stride);
                }
            }
            Ok(out.into_flattened().into_flattened())
        });
        let header = format!("# Dimensions\n{}\n", sides.join(" "));
        Self { header, data: Box::new(data), bytes: 8 * count as u64 }
    }

    pub(super) fn zipped(self, stem: &str) -> Chunks {
        let header = Entry {
            name: format!("{stem}.hdr"),
            bytes: self.header.len() as u64,
            chunks: Box::new(once(Ok(self.header.into_bytes()))),
        };
        let data = Entry { name: format!("{stem}.cfl"), bytes: self.bytes, chunks: self.data };
        archive(vec![header, data])
    }
}
