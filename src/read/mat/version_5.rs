//! Version 5: each variable is a run of tagged elements, which may be compressed.

use std::io;

use flate2::bufread::ZlibDecoder;

use super::{damaged, not_numeric};
use crate::data::{MAX_ENTRIES, Scalar};
use crate::read::binary::{Class, Element, broken, expect_end, take_bytes};
use crate::read::size::{checked_size, checked_sparse_shape};
use crate::read::{MAX_VARIABLES, Parsed, Read, Variable};

const HEADER_BYTES: usize = 128;
/// Types of element.
const MATRIX: usize = 14;
const COMPRESSED: usize = 15;
/// Classes of array, and a flag beside them.
const SPARSE: usize = 5;
const NUMERIC: std::ops::RangeInclusive<usize> = SPARSE..=15;
const LOGICAL_FLAG: usize = 0x200;
const COMPLEX_FLAG: usize = 0x800;

pub fn is_version_5(bytes: &[u8]) -> bool {
    bytes.starts_with(b"MATLAB 5")
        || matches!(bytes.get(124..HEADER_BYTES), Some(b"\0\x01IM" | b"\x01\0MI"))
}

/// The elements of one array, in order.
struct Elements<'a> {
    reader: Box<dyn io::Read + 'a>,
    is_big_endian: bool,
    /// For a sparse array, how many entries its header allows for.
    room: usize,
}

impl Elements<'_> {
    fn word(&mut self) -> Read<usize> {
        let word = Element { class: Class::Unsigned, bytes: 4, is_big_endian: self.is_big_endian };
        Ok(word.read(&mut self.reader, 1)?[0] as usize)
    }

    /// The next element, which is refused if it has more than `most` numbers.
    fn numbers(&mut self, most: usize) -> Read<Vec<f64>> {
        self.numbers_unless_bytes(most, None)
    }

    /// MATLAB labels a logical sparse array's values as doubles, but writes `count` bytes.
    fn numbers_unless_bytes(&mut self, most: usize, count: Option<usize>) -> Read<Vec<f64>> {
        let first = self.word()?;
        // A small element packs its length into the word of its type.
        let (kind, length, alignment) = match first >> 16 {
            0 => (first, self.word()?, 8),
            length => (first & 0xffff, length, 4),
        };
        let (class, bytes) = match kind {
            _ if count == Some(length) => (Class::Unsigned, 1),
            1 => (Class::Signed, 1),
            2 | 16 => (Class::Unsigned, 1),
            3 => (Class::Signed, 2),
            4 => (Class::Unsigned, 2),
            5 => (Class::Signed, 4),
            6 => (Class::Unsigned, 4),
            7 => (Class::Float, 4),
            9 => (Class::Float, 8),
            12 => (Class::Signed, 8),
            13 => (Class::Unsigned, 8),
            _ => return Err(damaged()),
        };
        if length / bytes > most || length % bytes != 0 {
            return Err(damaged());
        }
        let numbers = Element { class, bytes, is_big_endian: self.is_big_endian }
            .read(&mut self.reader, length / bytes)?;
        // Some writers leave out the last padding.
        let padding = (length.next_multiple_of(alignment) - length) as u64;
        io::copy(&mut io::Read::take(&mut self.reader, padding), &mut io::sink())
            .map_err(broken)?;
        Ok(numbers)
    }

    fn exactly(&mut self, count: usize) -> Read<Vec<f64>> {
        Some(self.numbers(count)?).filter(|values| values.len() == count).ok_or_else(damaged)
    }

    fn array(mut self, flags: usize, shape: &[usize]) -> Read<Parsed> {
        let is_complex = flags & COMPLEX_FLAG != 0;
        let scalar = if is_complex { Scalar::Complex } else { Scalar::Real };
        if flags & 0xff != SPARSE {
            let size = checked_size(shape, scalar)?;
            let real = self.exactly(size)?;
            let imaginary = is_complex.then(|| self.exactly(size)).transpose()?;
            expect_end(&mut self.reader, 8)?;
            return Ok(Parsed::from_parts(shape, real, imaginary));
        }
        let shape = checked_sparse_shape(shape, self.room)?;
        let size = (shape[0] * shape[1]).min(MAX_ENTRIES);
        let (rows, starts) = (self.numbers(size)?, self.numbers(shape[1] + 1)?);
        let values =
            self.numbers_unless_bytes(size, (flags & LOGICAL_FLAG != 0).then_some(rows.len()))?;
        let imaginary = is_complex.then(|| self.exactly(values.len())).transpose()?;
        expect_end(&mut self.reader, 8)?;
        let is_in_order = starts.len() == shape[1] + 1
            && starts.is_sorted()
            && rows.iter().all(|&row| row >= 0.0);
        if !is_in_order || starts[shape[1]] as usize > rows.len().min(values.len()) {
            return Err(damaged());
        }
        let places = (0..shape[1]).flat_map(|column| {
            (starts[column] as usize..starts[column + 1] as usize).map(move |at| (at, column))
        });
        let value = |at: usize| [values[at], imaginary.as_ref().map_or(0.0, |parts| parts[at])];
        Parsed::from_entries(
            shape,
            scalar,
            places.map(|(at, column)| Ok((rows[at] as usize, column, value(at)))),
        )
    }
}

/// What comes before an array's values, and the elements that follow.
fn open(
    body: &[u8],
    kind: usize,
    is_big_endian: bool,
) -> Read<(Elements<'_>, usize, Vec<usize>, String)> {
    let reader: Box<dyn io::Read> =
        if kind == COMPRESSED { Box::new(ZlibDecoder::new(body)) } else { Box::new(body) };
    let mut elements = Elements { reader, is_big_endian, room: 0 };
    if kind == COMPRESSED {
        take_bytes(&mut elements.reader, 8)?;
    }
    let words = elements.numbers(2)?;
    let flags = *words.first().ok_or_else(damaged)? as usize;
    elements.room = words.get(1).map_or(0, |&room| room as usize);
    // An object, such as a table or a string, has no dimensions here.
    let shape = if flags & 0xff > 16 { Vec::new() } else { elements.numbers(32)? };
    let name = elements.numbers(4096)?.into_iter().map(|code| char::from(code as u8)).collect();
    Ok((elements, flags, shape.into_iter().map(|side| side as usize).collect(), name))
}

pub(in crate::read) fn variables(bytes: &[u8]) -> Read<Vec<Variable<'_>>> {
    let (header, mut rest) = bytes.split_at_checked(HEADER_BYTES).ok_or_else(damaged)?;
    let (is_big_endian, mut variables) = (header.ends_with(b"MI"), Vec::new());
    while !rest.is_empty() && variables.len() < MAX_VARIABLES {
        let tag = Element { class: Class::Unsigned, bytes: 4, is_big_endian }.read(&mut rest, 2)?;
        let (kind, body) =
            (tag[0] as usize, rest.split_off(..tag[1] as usize).ok_or_else(damaged)?);
        if kind != MATRIX && kind != COMPRESSED {
            return Err(damaged());
        }
        let (_, flags, shape, name) = open(body, kind, is_big_endian)?;
        let is_numeric = NUMERIC.contains(&(flags & 0xff));
        let load = Box::new(move || match open(body, kind, is_big_endian)? {
            (elements, flags, shape, _) if is_numeric => elements.array(flags, &shape),
            (.., name) => Err(not_numeric(&name)),
        });
        // One with no name is MATLAB's own record of the objects in the file.
        let shape = (is_numeric && !name.is_empty()).then_some(shape);
        variables.push(Variable { name, shape, load });
    }
    Ok(variables)
}
