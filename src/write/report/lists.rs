//! An array as JSON's nested lists, in chunks.

use std::iter::repeat_n;
use std::sync::Arc;

use crate::data::{Array, Values};
use crate::write::json::advance;
use crate::write::{Chunks, VALUES_PER_CHUNK, pieces};

/// It must have entries. `half` picks the real or the imaginary parts of a complex array.
pub fn encode(array: Arc<Array>, half: usize) -> Chunks {
    let (count, depth) = (array.count(), array.shape.len());
    let mut place = vec![0; depth];
    Box::new(pieces(0..count, VALUES_PER_CHUNK).map(move |run| {
        let mut out = vec![b'['; if run.start == 0 { depth } else { 0 }];
        for index in run {
            push_value(&mut out, &array.values, index, half);
            let finished = advance(&mut place, &array.shape);
            out.extend(repeat_n(b']', finished));
            if index + 1 < count {
                out.push(b',');
                out.extend(repeat_n(b'[', finished));
            }
        }
        Ok(out)
    }))
}

pub fn push_value(out: &mut Vec<u8>, values: &Values, index: usize, half: usize) {
    let written = match values {
        Values::Numbers(all) => serde_json::to_writer(out, &all[index]),
        Values::Complex(all) => serde_json::to_writer(out, &all[2 * index + half]),
        Values::Integers(all) => serde_json::to_writer(out, &all[index]),
        Values::Flags(all) => serde_json::to_writer(out, &all[index]),
        Values::Texts(all) => serde_json::to_writer(out, &all[index]),
    };
    written.expect("plain JSON");
}
