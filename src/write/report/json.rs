//! Named arrays as one JSON object. A group is an object, and an array is nested lists.

use super::Field;
use crate::data::{Array, Values};

struct Writer<'a> {
    out: Vec<u8>,
    nodes: Option<&'a Array>,
}

pub fn encode(fields: &[Field], nodes: Option<&Array>) -> Vec<u8> {
    let mut writer = Writer { out: Vec::new(), nodes };
    writer.object(fields, 0, None);
    writer.out.push(b'\n');
    writer.out
}

/// A part of a dotted name.
fn part((output, _): &Field, depth: usize) -> Option<&'static str> {
    output.name.split('.').nth(depth)
}

impl Writer<'_> {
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

    fn plain(&mut self, value: &impl serde::Serialize) {
        serde_json::to_writer(&mut self.out, value).expect("plain JSON");
    }

    /// The fields' names agree before `depth`. `record` picks one value of each.
    fn object(&mut self, fields: &[Field], depth: usize, record: Option<usize>) {
        let members = fields.chunk_by(|a, b| part(a, depth) == part(b, depth));
        self.sequence(*b"{}", members, |writer, member| {
            let first @ (output, array) = &member[0];
            writer.plain(&part(first, depth));
            writer.out.push(b':');
            let is_group = part(first, depth + 1).is_some();
            let is_list_of_records = output.is_in_records && part(first, depth + 2).is_none();
            match record {
                Some(index) => writer.value(&array.values, index),
                None if !is_group => writer.array(first),
                None if is_list_of_records => {
                    writer.sequence(*b"[]", 0..array.shape[0], |writer, index| {
                        writer.object(member, depth + 1, Some(index));
                    })
                }
                None => writer.object(member, depth + 1, None),
            }
        });
    }

    fn array(&mut self, (output, Array { shape, values }): &Field) {
        let Some(names) = self.nodes.filter(|_| output.is_by_node()) else {
            return self.lists(values, shape, 0);
        };
        self.sequence(*b"{}", 0..shape[0], |writer, node| {
            writer.value(&names.values, node);
            writer.out.push(b':');
            writer.lists(values, &shape[1..], node);
        });
    }

    /// The block of this shape at `position`, counted in such blocks.
    fn lists(&mut self, values: &Values, shape: &[usize], position: usize) {
        match shape {
            [] => self.value(values, position),
            [count, inner @ ..] => self.sequence(*b"[]", 0..*count, |writer, index| {
                writer.lists(values, inner, position * count + index);
            }),
        }
    }

    fn value(&mut self, values: &Values, index: usize) {
        match values {
            Values::Numbers(all) => self.plain(&all[index]),
            Values::Complex(all) => self.plain(&[all[2 * index], all[2 * index + 1]]),
            Values::Integers(all) => self.plain(&all[index]),
            Values::Flags(all) => self.plain(&all[index]),
            Values::Texts(all) => self.plain(&all[index]),
        }
    }
}
