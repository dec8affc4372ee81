//! An array as JSON's nested lists, or as an object with a member for each name, in chunks.

use std::iter::repeat_n;
use std::ops::Range;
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

/// It must have entries.
pub fn encode_by_name(names: Arc<Array>, array: Arc<Array>, half: usize) -> Chunks {
    let rows_per_chunk = VALUES_PER_CHUNK.div_ceil(array.count() / array.shape[0]);
    Box::new(pieces(0..array.shape[0], rows_per_chunk).map(move |rows| {
        let mut out = Vec::new();
        push_members(&mut out, &names, &array, half, rows);
        Ok(out)
    }))
}

/// These rows, with the object's braces if they are its first or last.
pub fn push_members(
    out: &mut Vec<u8>,
    names: &Array,
    array: &Array,
    half: usize,
    rows: Range<usize>,
) {
    out.extend((rows.start == 0).then_some(b'{'));
    for row in rows.clone() {
        out.extend((row > 0).then_some(b','));
        push_value(out, &names.values, row, 0);
        out.push(b':');
        push_lists(out, &array.values, half, &array.shape[1..], row);
    }
    out.extend((rows.end == array.shape[0]).then_some(b'}'));
}

/// The block of this shape at `position`, counted in such blocks.
pub fn push_lists(
    out: &mut Vec<u8>,
    values: &Values,
    half: usize,
    shape: &[usize],
    position: usize,
) {
    let [count, inner @ ..] = shape else { return push_value(out, values, position, half) };
    out.push(b'[');
    for index in 0..*count {
        out.extend((index > 0).then_some(b','));
        push_lists(out, values, half, inner, position * count + index);
    }
    out.push(b']');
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
