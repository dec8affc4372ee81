//! Packing a column of numbers without loss, since the disk is slower than the quick models.
//!
//! Along a grid's last axis a field is smooth, and so are its bits when read as integers. Their
//! sixth differences are then small, and only the bytes that those need are kept. A packed column
//! has each number's length in half a byte, and then the numbers, with the sign in their lowest bit.

use crate::grid::Columns;

/// It is part of the format. `l1` packs best with 6 or 7, at 1000 to 4096 cells in a row.
const ORDER: usize = 6;

/// A tile as the store takes it.
pub struct NewTile {
    pub position: usize,
    pub cells: usize,
    pub columns: Columns,
    /// For each column, unless it is best left as it is.
    pub(super) packed: Vec<Option<Vec<u8>>>,
}

impl NewTile {
    pub fn new(position: usize, cells: usize, columns: Columns) -> Self {
        let packed = |column: &Vec<u8>| {
            (column.len() == 8 * cells).then(|| pack(column)).filter(|own| own.len() < column.len())
        };
        Self { position, cells, packed: columns.bytes.iter().map(packed).collect(), columns }
    }

    /// Each column's bytes as they are stored, and whether they are packed.
    pub(super) fn stored(&self) -> impl Iterator<Item = (&[u8], bool)> {
        let both = self.columns.bytes.iter().zip(&self.packed);
        both.map(|(plain, packed)| (packed.as_deref().unwrap_or(plain), packed.is_some()))
    }

    pub fn stored_bytes(&self) -> usize {
        self.stored().map(|(bytes, _)| bytes.len()).sum()
    }

    pub(super) fn saved_bytes(&self) -> usize {
        self.columns.bytes.iter().map(Vec::len).sum::<usize>() - self.stored_bytes()
    }
}

pub fn pack(column: &[u8]) -> Vec<u8> {
    let numbers = column.as_chunks::<8>().0;
    let mut packed = vec![0; numbers.len().div_ceil(2) + column.len()];
    let (lengths, rest) = packed.split_at_mut(numbers.len().div_ceil(2));
    let (mut before, mut end) = ([0i64; ORDER], 0);
    for (index, &number) in numbers.iter().enumerate() {
        let mut difference = i64::from_le_bytes(number);
        for before in &mut before {
            difference = difference.wrapping_sub(std::mem::replace(before, difference));
        }
        let folded = (difference << 1) ^ (difference >> 63);
        let length = 8 - folded.leading_zeros() as usize / 8;
        lengths[index / 2] |= (length as u8) << (index % 2 * 4);
        // All eight bytes are quicker to write, and the next number overwrites the zeros.
        rest[end..end + 8].copy_from_slice(&folded.to_le_bytes());
        end += length;
    }
    packed.truncate(numbers.len().div_ceil(2) + end);
    packed
}

/// `None` if these bytes cannot be so many numbers.
pub fn unpack(packed: &[u8], count: usize) -> Option<Vec<u8>> {
    let (lengths, rest) = packed.split_at_checked(count.div_ceil(2))?;
    let padded = [rest, &[0; 8]].concat();
    let mut numbers = vec![[0; 8]; count];
    let (mut before, mut start) = ([0i64; ORDER], 0);
    for (index, number) in numbers.iter_mut().enumerate() {
        let length = usize::from(lengths[index / 2] >> (index % 2 * 4) & 15);
        let word = u64::from_le_bytes(*padded.get(start..)?.first_chunk()?);
        let folded = word & u64::MAX.unbounded_shr(64 - 8 * length.min(8) as u32);
        start += length;
        let mut sum = (folded >> 1).cast_signed() ^ -(folded & 1).cast_signed();
        for before in before.iter_mut().rev() {
            sum = sum.wrapping_add(*before);
            *before = sum;
        }
        *number = sum.to_le_bytes();
    }
    (start == rest.len()).then(|| numbers.into_flattened())
}
