//! NumPy's `.npy`, whose header `npyz` parses once that is known to be safe.

use std::io;

use npyz::{DType, Endianness, NpyHeader, Order, TypeChar};

use super::binary::{Class, Element, expect_end, take_bytes};
use super::size::{checked_size, too_large};
use super::{Parsed, Read, Stored, invalid, npy_matrix, unreadable};
use crate::data::{Scalar, Tensor};
use crate::parameter::Refusal;

pub const MAGIC: &[u8] = b"\x93NUMPY";
/// NumPy's own limit.
const MAX_HEADER_BYTES: usize = 10_000;

fn damaged() -> Refusal {
    unreadable("Its .npy header is damaged.")
}

fn not_numeric(dtype: &str) -> Refusal {
    invalid(format!(
        "Its dtype is {dtype}. Save a dense array of numbers, as with astype(float) or astype(complex)."
    ))
}

/// `npyz` believes the header's length, parses brackets to any depth, and multiplies out the shape.
/// So these three are checked first.
pub fn read_header(reader: &mut dyn io::Read) -> Read<NpyHeader> {
    let start = take_bytes(reader, MAGIC.len() + 2)?;
    let length = take_bytes(reader, if start[MAGIC.len()] == 1 { 2 } else { 4 })?;
    let count = length.iter().rev().fold(0, |count, &byte| count << 8 | usize::from(byte));
    if count > MAX_HEADER_BYTES {
        return Err(damaged());
    }
    // Python 2 wrote a long integer as 3L.
    let text =
        String::from_utf8(take_bytes(reader, count)?).map_err(|_| damaged())?.replace('L', " ");
    // A plain array has only its dictionary and its shape.
    if text.matches(['{', '(', '[']).count() > 2 {
        return Err(not_numeric("structured"));
    }
    let sides = text.split(['(', ')']).nth(1).ok_or_else(damaged)?.split(',').map(str::trim);
    sides.filter(|side| !side.is_empty()).try_fold(1u64, |size, side| {
        let side: u64 = side.parse().map_err(|_| damaged())?;
        size.checked_mul(side.max(1)).ok_or_else(|| too_large("more"))
    })?;
    NpyHeader::from_reader(&[&start, &length, text.as_bytes()].concat()[..]).map_err(|_| damaged())
}

pub fn shape_of(header: &NpyHeader) -> Vec<usize> {
    header.shape().iter().map(|&side| side as usize).collect()
}

/// How each real number is stored, and how many make an entry. Refuses what is not numbers.
pub fn element(header: &NpyHeader) -> Read<(Element, Scalar)> {
    let DType::Plain(dtype) = header.dtype() else { return Err(not_numeric("structured")) };
    let (class, scalar) = match (dtype.type_char(), dtype.size_field()) {
        (TypeChar::Float, 2 | 4 | 8) => (Class::Float, Scalar::Real),
        (TypeChar::Complex, 8 | 16) => (Class::Float, Scalar::Complex),
        (TypeChar::Int, 1 | 2 | 4 | 8) => (Class::Signed, Scalar::Real),
        (TypeChar::Uint, 1 | 2 | 4 | 8) | (TypeChar::Bool, 1) => (Class::Unsigned, Scalar::Real),
        (TypeChar::Object, _) => return Err(not_numeric("object")),
        _ => return Err(not_numeric(&dtype.to_string())),
    };
    let bytes = dtype.size_field() as usize / scalar.parts();
    Ok((Element { class, bytes, is_big_endian: dtype.endianness() == Endianness::Big }, scalar))
}

/// In the file's order. The caller has checked how many entries there are.
pub fn read_values(header: &NpyHeader, reader: &mut dyn io::Read) -> Read<Tensor> {
    let (element, scalar) = element(header)?;
    let values = element.read(reader, header.len() as usize * scalar.parts())?;
    expect_end(reader, 0)?;
    Ok(Tensor::new(shape_of(header), values, scalar))
}

pub fn read(reader: &mut dyn io::Read) -> Read<Parsed> {
    read_array(&checked_header(reader)?, reader)
}

/// For an array that is wanted as a matrix, from a file of so many bytes. This saves a copy.
pub fn read_matrix(reader: &mut dyn io::Read, bytes: u64) -> Read<Parsed> {
    let header = checked_header(reader)?;
    match (&shape_of(&header)[..], element(&header)?) {
        // A header alone must not make all its memory be touched.
        (&[rows, columns], (element, Scalar::Real))
            if (rows * columns * element.bytes) as u64 <= bytes =>
        {
            let shape = [rows, columns];
            let real = npy_matrix::read(&header, element, shape, reader)?;
            Ok(Stored::Dense { shape, real, imaginary: None }.into())
        }
        _ => read_array(&header, reader),
    }
}

fn checked_header(reader: &mut dyn io::Read) -> Read<NpyHeader> {
    let header = read_header(reader)?;
    checked_size(&shape_of(&header), element(&header)?.1).map(|_| header)
}

fn read_array(header: &NpyHeader, reader: &mut dyn io::Read) -> Read<Parsed> {
    let stored = if header.order() == Order::C { Stored::ByRows } else { Stored::ByColumns };
    Ok(stored(read_values(header, reader)?).into())
}
