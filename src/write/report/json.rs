//! Named arrays as one JSON object. A group is an object, and an array is nested lists.
//! A complex one is two of those, as `re` and `im`.

use std::iter::once;
use std::sync::Arc;

use super::lists::{self, push_lists, push_members, push_value};
use crate::catalogue::Output;
use crate::data::{Array, Values};
use crate::write::{Chunks, VALUES_PER_CHUNK};

/// Both halves of a complex array read it.
type Field = (&'static Output, Arc<Array>);

struct Writer {
    /// All that comes before `out`. Long arrays in it are written only as they are pulled.
    earlier: Vec<Chunks>,
    out: Vec<u8>,
    /// Of the nodes or the variables.
    names: Option<Arc<Array>>,
}

pub fn encode(fields: Vec<super::Field>, names: Option<Array>) -> Chunks {
    let fields = Vec::from_iter(fields.into_iter().map(|(output, array)| (output, array.into())));
    let mut writer = Writer { earlier: Vec::new(), out: Vec::new(), names: names.map(Arc::new) };
    writer.object(&fields, 0, None);
    writer.out.push(b'\n');
    Box::new(writer.earlier.into_iter().flatten().chain(once(Ok(writer.out))))
}

/// A part of a dotted name.
fn part((output, _): &Field, depth: usize) -> Option<&'static str> {
    output.name.split('.').nth(depth)
}

impl Writer {
    fn sequence<T>(
        &mut self,
        [open, close]: [u8; 2],
        items: impl Iterator<Item = T>,
        mut write: impl FnMut(&mut Self, T),
    ) {
        self.out.push(open);
        for (position, item) in items.enumerate() {
            self.out.extend((position > 0).then_some(b','));
            write(self, item);
        }
        self.out.push(close);
    }

    /// The fields' names agree before `depth`. `record` picks one value of each.
    fn object(&mut self, fields: &[Field], depth: usize, record: Option<usize>) {
        let members = fields.chunk_by(|a, b| part(a, depth) == part(b, depth));
        self.sequence(*b"{}", members, |writer, member| {
            let first @ (output, array) = &member[0];
            // Names come from declarations, and need no escapes.
            writer.out.extend(format!("\"{}\":", part(first, depth).unwrap_or_default()).bytes());
            let is_group = part(first, depth + 1).is_some();
            let is_list_of_records = output.is_in_records && part(first, depth + 2).is_none();
            match record {
                Some(index) => push_value(&mut writer.out, &array.values, index, 0),
                None if !is_group => writer.field(first),
                None if is_list_of_records => {
                    writer.sequence(*b"[]", 0..array.shape[0], |writer, index| {
                        writer.object(member, depth + 1, Some(index));
                    })
                }
                None => writer.object(member, depth + 1, None),
            }
        });
    }

    fn field(&mut self, field: &Field) {
        if !matches!(field.1.values, Values::Complex(_)) {
            return self.array(field, 0);
        }
        self.sequence(
            *b"{}",
            [r#""re":"#, r#""im":"#].iter().enumerate(),
            |writer, (half, key)| {
                writer.out.extend(key.bytes());
                writer.array(field, half);
            },
        );
    }

    fn array(&mut self, (output, array): &Field, half: usize) {
        let Array { shape, values } = &**array;
        let long = match self.names.as_ref().filter(|_| output.key().is_some()) {
            Some(names) if array.count() <= VALUES_PER_CHUNK => {
                return push_members(&mut self.out, names, array, half, 0..shape[0]);
            }
            None if array.count() <= VALUES_PER_CHUNK => {
                return push_lists(&mut self.out, values, half, shape, 0);
            }
            Some(names) => lists::encode_by_name(names.clone(), array.clone(), half),
            None => lists::encode(array.clone(), half),
        };
        let before = Box::new(once(Ok(std::mem::take(&mut self.out))));
        self.earlier.extend([before, long]);
    }
}
