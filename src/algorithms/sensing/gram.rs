//! Products among chosen columns of A. A solver and its verdict ask for much the same ones in
//! turn, so the last that were worked out are kept.

use std::sync::Arc;

use faer::reborrow::ReborrowMut;
use faer::{Mat, MatRef};
use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use crate::numerics::blocked::{add_outer, add_product, as_slice, strips};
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
    fn copy(&self, places: &[usize], gram: faer::MatMut<f64>) {
        cores::each(strips(gram), |(start, strip)| {
            for (at, column) in (start..).zip(strip.col_iter_mut()) {
                let own = places[at];
                for (entry, &other) in as_slice(column)[at..].iter_mut().zip(&places[at..]) {
                    *entry = self.lower[(own.max(other), own.min(other))];
                }
            }
        });
    }
}

impl Grams {
    /// The lower triangle of BᵀB, where B holds the chosen columns. Those that are known save work
    /// only if they come first.
    pub fn of(&self, chosen: &[usize], b: MatRef<f64>) -> Mat<f64> {
        let known = self.0.lock().clone();
        let mut gram = Mat::zeros(chosen.len(), chosen.len());
        let place = |index| known.as_ref()?.places.get(index).copied();
        let places: Vec<_> = chosen.iter().map_while(place).collect();
        let (mut first, _, mut across, among) = gram.split_at_mut(places.len(), places.len());
        if let Some(known) = known {
            known.copy(&places, first.rb_mut());
        }
        if places.len() < chosen.len() {
            let (old, new) = b.split_at_col(places.len());
            let new = new.transpose().to_owned();
            add_product(across.rb_mut(), 1.0, new.as_ref(), old);
            add_outer(among, 1.0, new.as_ref());
            self.keep(chosen, gram.clone());
        }
        gram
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
