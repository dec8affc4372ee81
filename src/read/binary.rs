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
    /// Each type has a loop of its own, which the compiler vectorises.
    fn append(self, bytes: &[u8], values: &mut Vec<f64>) {
        macro_rules! each {
            ($kind:ty, $widen:expr) => {{
                let chunks = bytes.as_chunks().0.iter().copied();
                match self.is_big_endian {
                    true => values.extend(chunks.map(<$kind>::from_be_bytes).map($widen)),
                    false => values.extend(chunks.map(<$kind>::from_le_bytes).map($widen)),
                }
            }};
        }
        match (self.class, self.bytes) {
            (Class::Float, 8) => each!(f64, f64::from),
            (Class::Float, 4) => each!(f32, f64::from),
            (Class::Float, _) => each!(half::f16, f64::from),
            (Class::Signed, 8) => each!(i64, |value| value as f64),
            (Class::Signed, 4) => each!(i32, f64::from),
            (Class::Signed, 2) => each!(i16, f64::from),
            (Class::Signed, _) => each!(i8, f64::from),
            (Class::Unsigned, 8) => each!(u64, |value| value as f64),
            (Class::Unsigned, 4) => each!(u32, f64::from),
            (Class::Unsigned, 2) => each!(u16, f64::from),
            (Class::Unsigned, _) => each!(u8, f64::from),
        }
    }

    /// The caller has checked `count`. The memory is touched only as the data arrive.
    pub fn read(self, reader: &mut dyn io::Read, count: usize) -> Read<Vec<f64>> {
        let mut values = Vec::with_capacity(count);
        let mut chunk = vec![0; (count * self.bytes).min(CHUNK_BYTES)];
        while values.len() < count {
            go_on()?;
            chunk.truncate((count - values.len()) * self.bytes);
            reader.read_exact(&mut chunk).map_err(broken)?;
            self.append(&chunk, &mut values);
        }
        Ok(values)
    }

    /// The same into a place that is ready. Doubles in this machine's order go there directly.
    pub fn fill(self, reader: &mut dyn io::Read, values: &mut [f64]) -> Read<()> {
        let is_native = (self.class, self.bytes) == (Class::Float, 8)
            && self.is_big_endian == cfg!(target_endian = "big");
        for values in values.chunks_mut(CHUNK_BYTES) {
            go_on()?;
            if is_native {
                reader.read_exact(bytemuck::cast_slice_mut(values)).map_err(broken)?;
            } else {
                values.copy_from_slice(&self.read(reader, values.len())?);
            }
        }
        Ok(())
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
