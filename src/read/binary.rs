//! Runs of numbers in binary, as NumPy and MATLAB both store them.

use std::io;

use super::meter::go_on;
use super::{Read, unreadable};
use crate::parameter::Refusal;

const CHUNK_BYTES: usize = 1 << 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Class {
    Float,
    Signed,
    Unsigned,
}

#[derive(Clone, Copy)]
pub struct Element {
    pub class: Class,
    /// 1, 2, 4 or 8.
    pub bytes: usize,
    pub is_big_endian: bool,
}

pub fn broken(error: io::Error) -> Refusal {
    match error.kind() {
        io::ErrorKind::UnexpectedEof => {
            unreadable("It is truncated: it ends before all that its header promises.")
        }
        _ => unreadable(format!("It is truncated or damaged: {error}.")),
    }
}

pub fn take_bytes(reader: &mut dyn io::Read, count: usize) -> Read<Vec<u8>> {
    let mut bytes = vec![0; count];
    reader.read_exact(&mut bytes).map_err(broken)?;
    Ok(bytes)
}

impl Element {
    #[inline]
    pub fn decode(self, bytes: &[u8]) -> f64 {
        let append = |bits: u64, byte: &u8| bits << 8 | u64::from(*byte);
        let bits = match (<[u8; 8]>::try_from(bytes), self.is_big_endian) {
            (Ok(eight), false) => u64::from_le_bytes(eight),
            (_, false) => bytes.iter().rev().fold(0, append),
            (_, true) => bytes.iter().fold(0, append),
        };
        let unused = 64 - 8 * self.bytes;
        match (self.class, self.bytes) {
            (Class::Float, 8) => f64::from_bits(bits),
            (Class::Float, 4) => f32::from_bits(bits as u32).into(),
            (Class::Float, _) => half::f16::from_bits(bits as u16).into(),
            (Class::Signed, _) => ((bits << unused).cast_signed() >> unused) as f64,
            (Class::Unsigned, _) => bits as f64,
        }
    }

    /// Memory is taken as the data arrive, not as the header says.
    pub fn read(self, reader: &mut dyn io::Read, count: usize) -> Read<Vec<f64>> {
        let mut values = Vec::new();
        while values.len() < count {
            go_on()?;
            let chunk = take_bytes(reader, ((count - values.len()) * self.bytes).min(CHUNK_BYTES))?;
            values.extend(chunk.chunks_exact(self.bytes).map(|bytes| self.decode(bytes)));
        }
        Ok(values)
    }
}

/// Reading to the end is also what makes a decompressor check its sum.
pub fn expect_end(reader: &mut dyn io::Read, padding: u64) -> Read<()> {
    let left =
        io::copy(&mut io::Read::take(reader, padding + 1), &mut io::sink()).map_err(broken)?;
    if left > padding {
        Err(unreadable("It has more data than its header says. Save one array in it."))
    } else {
        Ok(())
    }
}
