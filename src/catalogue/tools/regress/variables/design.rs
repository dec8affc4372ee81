//! The matrix of the terms' values, in the rows that are kept.

use faer::Mat;

use super::rows::Rows;
use super::terms::Term;
use crate::data::{Content, Frame, MAX_ENTRIES, Matrix, Sparse};

/// X stays dense with so few indicators, or if it would store one entry in `SPARSE_BELOW`.
const FEW_INDICATORS: usize = 16;
const SPARSE_BELOW: usize = 4;

/// A term stores at most one entry in a row, so X never stores more than the table did.
pub fn matrix(frame: Frame, terms: &[Term], rows: &Rows) -> Matrix {
    let has_text = terms.iter().any(|term| term.levels.is_some());
    if !has_text && terms.len() == frame.columns.len() && rows.are_all() {
        return frame.numbers;
    }
    let width: usize = terms.iter().map(Term::width).sum();
    let is_full = width <= terms.len() + FEW_INDICATORS || width <= SPARSE_BELOW * terms.len();
    match frame.numbers {
        Matrix::Dense(dense) if !has_text => Matrix::Dense(compacted(dense, terms, rows)),
        Matrix::Dense(_) if is_full && rows.count * width <= MAX_ENTRIES => {
            let mut dense = Mat::zeros(rows.count, width);
            each_entry(&frame, terms, rows, |row, column, value| dense[(row, column)] = value);
            Matrix::Dense(dense)
        }
        _ => {
            let mut entries = Vec::new();
            each_entry(&frame, terms, rows, |row, column, value| {
                entries.push((row as u32, column as u32, value));
            });
            Matrix::Sparse(Sparse::new([rows.count, width], entries))
        }
    }
}

/// In place: an entry only ever moves up and to the left.
fn compacted(mut dense: Mat<f64>, terms: &[Term], rows: &Rows) -> Mat<f64> {
    let kept: Vec<_> = rows.kept().collect();
    let moves = |&(to, term): &(usize, &Term)| to != term.column || !rows.are_all();
    for (column, term) in terms.iter().enumerate().filter(moves) {
        for (row, &from) in kept.iter().enumerate() {
            dense[(row, column)] = dense[(from, term.column)];
        }
    }
    dense.truncate(rows.count, terms.len());
    dense
}

fn each_entry(frame: &Frame, terms: &[Term], rows: &Rows, mut each: impl FnMut(usize, usize, f64)) {
    let mut start = 0;
    for term in terms {
        match (&frame.columns[term.column].content, &term.levels) {
            (Content::Text(text), Some(levels)) => {
                for (row, code) in rows.codes(text).enumerate() {
                    if let Ok(place) = levels.binary_search(&code) {
                        each(row, start + place, 1.0);
                    }
                }
            }
            _ => rows.each_number(frame, term.column, |row, value| each(row, start, value)),
        }
        start += term.width();
    }
}
