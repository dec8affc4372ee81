//! A real matrix in `.npy`, read straight into the form in which solvers hold it.

use std::io;

use faer::{Mat, MatRef};
use npyz::{NpyHeader, Order};

use super::Read;
use super::binary::{Element, expect_end};
use super::meter::go_on;

/// Rows that are turned into columns together, so that whole lines of the cache are written.
const BAND: usize = 16;

/// The caller has checked the size.
pub fn read(
    header: &NpyHeader,
    element: Element,
    [rows, columns]: [usize; 2],
    reader: &mut dyn io::Read,
) -> Read<Mat<f64>> {
    let mut matrix = Mat::with_capacity(rows, columns);
    for column in 0..columns {
        go_on()?;
        matrix.resize_with(rows, column + 1, |_, _| 0.0);
        if header.order() == Order::Fortran {
            element.fill(reader, matrix.col_as_slice_mut(column))?;
        }
    }
    if header.order() == Order::C {
        let mut band = vec![0.0; BAND.min(rows) * columns];
        for start in (0..rows).step_by(BAND) {
            let count = BAND.min(rows - start);
            let band = &mut band[..count * columns];
            element.fill(reader, band)?;
            let band = MatRef::from_row_major_slice(band, count, columns);
            matrix.subrows_mut(start, count).copy_from(band);
        }
    }
    expect_end(reader, 0).map(|()| matrix)
}
