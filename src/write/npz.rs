//! NPZ: a zip archive with a `.npy` file for each array, none of them pickled.

use std::sync::Arc;

use super::archive::{Entry, archive};
use super::npy::Npy;
use super::{Chunks, Table};
use crate::grid::Kind;

/// Each axis and each field. A category is its codes, and its labels in an array of their own.
pub(super) fn of_grid(table: &Arc<Table>) -> Chunks {
    let axes = table.layout().axes.iter();
    let mut arrays: Vec<_> =
        axes.map(|axis| (axis.name.clone(), Npy::of_axis(axis.clone()))).collect();
    for (index, field) in table.fields.iter().enumerate() {
        arrays.push((field.name.clone(), Npy::of_field(table.clone(), index)));
        if let Kind::Category(labels) = &field.kind {
            arrays.push((format!("{}_labels", field.name), Npy::of_array(labels.clone().into())));
        }
    }
    of_arrays(arrays)
}

pub(super) fn of_arrays(arrays: Vec<(String, Npy)>) -> Chunks {
    let entry = |(name, array): (String, Npy)| Entry {
        name: format!("{name}.npy"),
        bytes: array.bytes(),
        chunks: array.encode(),
    };
    archive(arrays.into_iter().map(entry).collect())
}
