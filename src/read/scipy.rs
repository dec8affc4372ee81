//! What `scipy.sparse.save_npz` writes: CSR, CSC, BSR, COO or DIA. The matrix stays sparse.

use npyz::NpyFile;

use super::npz::{self, Archive};
use super::size::{checked_sparse_shape, too_large};
use super::{Parsed, Read, Stored, npy, unreadable};
use crate::data::{MAX_ENTRIES, Scalar, Tensor};
use crate::parameter::Refusal;

/// Of a format's three letters, in UTF-32.
const FORMAT_BYTES: usize = 12;

fn damaged() -> Refusal {
    unreadable("It is a damaged sparse matrix: its arrays do not fit together.")
}

pub fn is_sparse_matrix(archive: &Archive) -> bool {
    ["format.npy", "shape.npy", "data.npy"]
        .iter()
        .all(|name| archive.index_for_name(name).is_some())
}

/// One of the archive's arrays.
struct Member {
    shape: Vec<usize>,
    strides: Vec<usize>,
    values: Vec<f64>,
    scalar: Scalar,
}

impl Member {
    fn read(archive: &mut Archive, name: &str) -> Read<Self> {
        let mut file = archive.by_name(&format!("{name}.npy")).map_err(npz::damaged)?;
        let header = npy::read_header(&mut file)?;
        // `indptr` has one more than there are rows.
        if header.len() > MAX_ENTRIES as u64 + 1 {
            return Err(too_large(&header.len().to_string()));
        }
        let strides = header.strides().iter().map(|&stride| stride as usize).collect();
        let Tensor { shape, values, scalar, .. } = npy::read_values(&header, &mut file)?;
        Ok(Self { shape, strides, values, scalar })
    }

    /// The real and the imaginary part.
    fn at(&self, place: &[usize]) -> [f64; 2] {
        let at: usize = place.iter().zip(&self.strides).map(|(index, stride)| index * stride).sum();
        match self.scalar {
            Scalar::Real => [self.values[at], 0.0],
            Scalar::Complex => [self.values[2 * at], self.values[2 * at + 1]],
        }
    }
}

fn indices(archive: &mut Archive, name: &str) -> Read<Vec<usize>> {
    let index = |value: f64| (value >= 0.0 && value.fract() == 0.0).then_some(value as usize);
    let values = Member::read(archive, name)?.values;
    values.into_iter().map(index).collect::<Option<_>>().ok_or_else(damaged)
}

fn format(archive: &mut Archive) -> Read<String> {
    let mut file = archive.by_name("format.npy").map_err(npz::damaged)?;
    let header = npy::read_header(&mut file)?;
    if header.len() != 1 || header.dtype().num_bytes().is_none_or(|bytes| bytes > FORMAT_BYTES) {
        return Err(damaged());
    }
    let mut texts = NpyFile::with_header(header, file).into_vec().map_err(|_| damaged())?;
    Ok(texts.remove(0))
}

pub fn read(archive: &mut Archive) -> Read<Parsed> {
    let format = format(archive)?;
    let mut sides = indices(archive, "shape")?;
    // SciPy stores an array of one dimension as a row.
    let is_flat = sides.len() == 1;
    if is_flat {
        sides.insert(0, 1);
    }
    let shape = checked_sparse_shape(&sides, 0)?;
    let data = Member::read(archive, "data")?;
    let mut array = match (format.as_str(), sides.len(), &data.shape[..]) {
        ("coo", 2, [_]) => coordinates(archive, shape, &data),
        ("dia", 2, [_, _]) => diagonals(archive, shape, &data),
        ("csr", 2, [_]) | ("bsr", 2, [_, _, _]) => compressed(archive, shape, &data, false),
        ("csc", 2, [_]) => compressed(archive, shape, &data, true),
        _ => Err(damaged()),
    }?;
    if is_flat && let Stored::Sparse { shape, .. } = &mut array.stored {
        shape.remove(0);
    }
    Ok(array)
}

fn coordinates(archive: &mut Archive, shape: [usize; 2], data: &Member) -> Read<Parsed> {
    let count = data.shape[0];
    let (rows, columns) = match archive.index_for_name("coords.npy") {
        Some(_) => (vec![0; count], indices(archive, "coords")?),
        None => (indices(archive, "row")?, indices(archive, "col")?),
    };
    if rows.len() != count || columns.len() != count {
        return Err(damaged());
    }
    Parsed::from_entries(
        shape,
        data.scalar,
        (0..count).map(|at| Ok((rows[at], columns[at], data.at(&[at])))),
    )
}

/// `data[k, column]` is on the diagonal `offsets[k]`. Whatever lies outside the matrix is padding.
fn diagonals(archive: &mut Archive, shape: [usize; 2], data: &Member) -> Read<Parsed> {
    let offsets = Member::read(archive, "offsets")?.values;
    if offsets.len() != data.shape[0] {
        return Err(damaged());
    }
    let entries = offsets.iter().enumerate().flat_map(|(diagonal, &offset)| {
        (0..shape[1].min(data.shape[1])).filter_map(move |column| {
            let row = column as f64 - offset;
            let is_inside = (0.0..shape[0] as f64).contains(&row);
            is_inside.then(|| Ok((row as usize, column, data.at(&[diagonal, column]))))
        })
    });
    Parsed::from_entries(shape, data.scalar, entries)
}

/// Row i has the blocks from `indptr[i]` to `indptr[i + 1]`. Only BSR's are larger than one entry.
fn compressed(
    archive: &mut Archive,
    shape: [usize; 2],
    data: &Member,
    is_by_column: bool,
) -> Read<Parsed> {
    let starts = indices(archive, "indptr")?;
    let places = indices(archive, "indices")?;
    let [height, width] =
        if let [_, height, width] = data.shape[..] { [height, width] } else { [1, 1] };
    let stored = places.len().min(data.shape[0]);
    let lines = shape[usize::from(is_by_column)];
    let fits = starts.last().is_some_and(|&end| end <= stored)
        && starts.is_sorted()
        && (starts.len() - 1).checked_mul(height) == Some(lines)
        && places.iter().all(|&place| place <= MAX_ENTRIES);
    if !fits {
        return Err(damaged());
    }
    let blocks = starts.windows(2).enumerate();
    let blocks =
        blocks.flat_map(|(line, range)| (range[0]..range[1]).map(move |block| (line, block)));
    let entries = blocks.flat_map(|(line, block)| {
        let place = places[block];
        (0..height * width).map(move |within| {
            let (down, across) = (within / width, within % width);
            let (major, minor) = (line * height + down, place * width + across);
            let value = data.at(&[block, down, across]);
            Ok(if is_by_column { (minor, major, value) } else { (major, minor, value) })
        })
    });
    Parsed::from_entries(shape, data.scalar, entries)
}
