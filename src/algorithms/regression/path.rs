//! Fits at falling λ, each the start of the next.

use super::fit::{Fit, LOOSE, TIGHT};
use crate::denoiser::penalty::Penalty;
use crate::grid::{Stop, Stopped};

/// A penalty with no kink starts where it leaves this share of the strongest column's own coefficient.
const NEARLY_NOTHING: f64 = 1e-3;
/// On the way to one λ, each is this share of the last. Small steps keep a concave penalty on its branch.
const STRIDES: [f64; 2] = [0.9, 0.6];

/// Several fits that move together, so that one pass over the columns checks them all.
pub struct Convoy<'a> {
    pub fits: Vec<Fit<'a>>,
    correlations: Vec<Vec<f64>>,
    /// That of the last λ.
    threshold: f64,
}

impl<'a> Convoy<'a> {
    /// They start with the intercept alone.
    pub fn new(mut fits: Vec<Fit<'a>>, penalty: Penalty, stop: &Stop) -> Result<Self, Stopped> {
        for fit in &mut fits {
            fit.settle(penalty, TIGHT, stop)?;
        }
        let mut convoy = Self { fits, correlations: Vec::new(), threshold: 0.0 };
        convoy.correlate();
        Ok(convoy)
    }

    fn correlate(&mut self) {
        let clipped: Vec<_> = self.fits.iter().map(|fit| &fit.clipped[..]).collect();
        self.correlations = self.fits[0].design.correlations(&clipped);
    }

    /// Before any move, for the first fit: the λ that leaves about nothing, and the one at which the
    /// penalty holds back the strongest column as hard as the data pull it at first.
    pub fn scales(&self, penalty: Penalty) -> [f64; 2] {
        let (fit, correlations) =
            (&self.fits[0], &self.correlations[0][..self.fits[0].design.penalised]);
        let strongest = (0..correlations.len())
            .max_by(|&a, &b| correlations[a].abs().total_cmp(&correlations[b].abs()));
        let Some(column) = strongest.filter(|&column| correlations[column] != 0.0) else {
            return [1.0; 2];
        };
        let (pull, unit) = (fit.weight * correlations[column].abs(), penalty.with_lambda(1.0));
        let alone = (fit.design.dot(column, &fit.misfits()) / fit.squares[column])
            .abs()
            .max(correlations[column].abs() / fit.squares[column]);
        let at_first = if unit.threshold() > 0.0 {
            unit.threshold() * (1.0 - 1e-9)
        } else {
            unit.slope(NEARLY_NOTHING * alone)
        };
        [at_first, unit.slope(alone).max(unit.threshold())]
            .map(|slope| if slope > 0.0 { pull / slope } else { 1.0 })
    }

    /// Columns are first tried by the strong rule (Tibshirani et al. 2012), and then all are checked.
    pub fn move_to(&mut self, penalty: Penalty, stop: &Stop) -> Result<(), Stopped> {
        let threshold = penalty.threshold();
        for (fit, correlations) in self.fits.iter_mut().zip(&self.correlations) {
            fit.screen(correlations, 2.0 * threshold - self.threshold.max(threshold));
            fit.settle(penalty, LOOSE, stop)?;
        }
        self.correlate();
        for (fit, correlations) in self.fits.iter_mut().zip(&mut self.correlations) {
            if fit.admit(correlations, penalty) {
                *correlations = fit.solve(penalty, LOOSE, stop)?.1;
            }
        }
        self.threshold = threshold;
        Ok(())
    }
}

/// To full precision, from where it is. It says whether that was reached.
pub fn finish(fit: &mut Fit, penalty: Penalty, stop: &Stop) -> Result<bool, Stopped> {
    Ok(fit.solve(penalty, TIGHT, stop)?.0)
}

/// From nothing down to this λ, and to full precision there.
pub fn descend(fit: &mut Fit, penalty: Penalty, stop: &Stop) -> Result<bool, Stopped> {
    let mut convoy = Convoy::new(vec![fit.clone()], penalty, stop)?;
    let [top, _] = convoy.scales(penalty);
    let stride = STRIDES[usize::from(penalty.is_convex())];
    let lambdas = std::iter::successors(Some(top), |lambda| Some(stride * lambda));
    for lambda in lambdas.take_while(|&lambda| {
        penalty.threshold() > 0.0 && lambda > penalty.lambda().max(1e-8 * top)
    }) {
        convoy.move_to(penalty.with_lambda(lambda), stop)?;
    }
    *fit = convoy.fits.remove(0);
    finish(fit, penalty, stop)
}
