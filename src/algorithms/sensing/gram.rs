//! Products among chosen columns of A. A solver and its verdict ask for much the same ones in
//! turn, so the largest set is kept.

use std::sync::Arc;

use faer::reborrow::{Reborrow, ReborrowMut};
use faer::{Mat, MatMut, MatRef};
use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use crate::grid::{Stop, Stopped};
use crate::numerics::blocked::{add_outer, add_product, each_column, strips};
use crate::numerics::cores;

#[derive(Default)]
pub struct Grams(Mutex<Option<Arc<Known>>>);

struct Known {
    /// Of each of A's columns that is in it.
    places: FxHashMap<usize, usize>,
    lower: Mat<f64>,
}

impl Known {
    /// Fills the lower triangle.
    fn copy(&self, places: &[usize], gram: MatMut<f64>) {
        each_column(gram, |at, entries| {
            let own = places[at];
            for (entry, &other) in entries[at..].iter_mut().zip(&places[at..]) {
                *entry = self.lower[(own.max(other), own.min(other))];
            }
        });
    }
}

impl Grams {
    /// The lower triangle of BᵀB, where B holds the chosen columns. Those that are known save work
    /// only if they come first.
    pub fn of(&self, chosen: &[usize], b: MatRef<f64>, stop: &Stop) -> Result<Mat<f64>, Stopped> {
        let known = self.0.lock().clone();
        let mut gram = Mat::zeros(chosen.len(), chosen.len());
        let place = |index| known.as_ref()?.places.get(index).copied();
        let places: Vec<_> = chosen.iter().map_while(place).collect();
        if let Some(known) = &known {
            known.copy(&places, gram.submatrix_mut(0, 0, places.len(), places.len()));
        }
        add_products(gram.as_mut(), b, places.len(), stop)?;
        if known.is_none_or(|known| known.places.len() < chosen.len()) {
            self.keep(chosen, gram.clone());
        }
        Ok(gram)
    }

    pub fn keep(&self, chosen: &[usize], lower: Mat<f64>) {
        let places = chosen.iter().copied().zip(0..).collect();
        *self.0.lock() = Some(Arc::new(Known { places, lower }));
    }

    /// How a product was come by shows in its last bit, so each solve starts afresh.
    pub fn forget(&self) {
        *self.0.lock() = None;
    }
}

/// Adds BᵀB to the lower triangle, but for the products among the first `old` columns.
pub fn add_products(
    gram: MatMut<f64>,
    b: MatRef<f64>,
    old: usize,
    stop: &Stop,
) -> Result<(), Stopped> {
    /// Rows of B, between which a stop is seen.
    const BAND: usize = 256;
    let (_, _, mut across, mut among) = gram.split_at_mut(old, old);
    let mut turned = Mat::zeros(b.ncols() - old, BAND.min(b.nrows()));
    for start in (0..b.nrows()).step_by(BAND) {
        stop.check()?;
        let (known, new) = b.subrows(start, BAND.min(b.nrows() - start)).split_at_col(old);
        let mut turned = turned.subcols_mut(0, new.nrows());
        cores::each(strips(turned.rb_mut().transpose_mut()), |(first, mut strip)| {
            strip.copy_from(new.subcols(first, strip.ncols()));
        });
        add_product(across.rb_mut(), 1.0, turned.rb(), known);
        add_outer(among.rb_mut(), 1.0, turned.rb());
    }
    Ok(())
}
