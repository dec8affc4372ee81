//! Version 4: each variable is five words, its name, and its values by columns.

use super::{damaged, not_numeric};
use crate::data::Scalar;
use crate::read::binary::{Class, Element};
use crate::read::meter::claim;
use crate::read::size::{checked_size, checked_sparse_shape};
use crate::read::{MAX_VARIABLES, Parsed, Read, Variable};

/// Its five words: a code of four digits, rows, columns, whether it is complex, and the name's length.
fn header_4(bytes: &[u8]) -> Option<[usize; 5]> {
    let words = bytes.get(..20)?.as_chunks().0;
    let read =
        |order: fn([u8; 4]) -> u32| std::array::from_fn(|index| order(words[index]) as usize);
    let is_header = |(big, header): &(usize, [usize; 5])| {
        header[0].checked_sub(1000 * big).is_some_and(|code| code < 60 && code % 10 < 3)
            && header[3] < 2
            && (1..=4096).contains(&header[4])
    };
    [read(u32::from_le_bytes), read(u32::from_be_bytes)]
        .into_iter()
        .enumerate()
        .find(is_header)
        .map(|(_, header)| header)
}

pub fn is_version_4(bytes: &[u8]) -> bool {
    header_4(bytes).is_some()
}

pub(in crate::read) fn variables(mut rest: &[u8]) -> Read<Vec<Variable<'_>>> {
    const TYPES: [(Class, usize); 6] = [
        (Class::Float, 8),
        (Class::Float, 4),
        (Class::Signed, 4),
        (Class::Signed, 2),
        (Class::Unsigned, 2),
        (Class::Unsigned, 1),
    ];
    let mut variables = Vec::new();
    while !rest.is_empty() && variables.len() < MAX_VARIABLES {
        let [code, rows, columns, imaginary, name_length] = header_4(rest).ok_or_else(damaged)?;
        let ((class, bytes), is_text, is_sparse) =
            (TYPES[code % 100 / 10], code % 10 == 1, code % 10 == 2);
        let element = Element { class, bytes, is_big_endian: code >= 1000 };
        let start = rest.split_off(..20 + name_length).ok_or_else(damaged)?;
        let name = String::from_utf8_lossy(&start[20..]).trim_end_matches('\0').to_owned();
        let length = (rows * columns).saturating_mul(bytes << imaginary);
        let is_complex = if is_sparse { columns > 3 } else { imaginary == 1 };
        let scalar = if is_complex { Scalar::Complex } else { Scalar::Real };
        let Some(mut body) = rest.split_off(..length) else {
            return checked_size(&[rows, columns], scalar).and(Err(damaged()));
        };
        // A sparse array is a row for each entry, and a last row with its shape.
        let last_row = |column: usize| {
            let mut bytes = &body[((column + 1) * rows - 1) * bytes..];
            element.read(&mut bytes, 1).map(|side| side[0] as usize)
        };
        let shape = match (is_sparse, rows, columns) {
            (true, 1.., 3..) => [last_row(0)?, last_row(1)?],
            (true, ..) => return Err(damaged()),
            _ => [rows, columns],
        };
        let own_name = name.clone();
        let load = Box::new(move || {
            if is_text {
                return Err(not_numeric(&own_name));
            }
            if is_sparse {
                let shape = checked_sparse_shape(&shape, rows - 1)?;
                claim(4 * rows * size_of::<f64>())?;
                return sparse(shape, scalar, &element.read(&mut body, rows * columns.min(4))?);
            }
            let size = checked_size(&shape, scalar)?;
            let real = element.read(&mut body, size)?;
            let imaginary = is_complex.then(|| element.read(&mut body, size)).transpose()?;
            Ok(Parsed::from_parts(&shape, real, imaginary))
        });
        variables.push(Variable { name, shape: (!is_text).then(|| shape.into()), load });
    }
    Ok(variables)
}

/// `table` has the entries' rows, then their columns, and then each part of their values.
fn sparse(shape: [usize; 2], scalar: Scalar, table: &[f64]) -> Read<Parsed> {
    let height = table.len() / (2 + scalar.parts());
    let entries = (0..height - 1).map(|row| {
        let cell = |column: usize| table.get(column * height + row).copied().unwrap_or(0.0);
        let place = |column| (cell(column) as usize).wrapping_sub(1);
        Ok((place(0), place(1), [cell(2), cell(3)]))
    });
    Parsed::from_entries(shape, scalar, entries)
}
