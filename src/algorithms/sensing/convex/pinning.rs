//! Basis pursuit where it fails: x has as many non-zeros as there are rows.
//!
//! The scout's largest entries nearly all keep their signs in that x. With those pinned, the
//! interior-point method has a fifth of the rows. Any that then change sign are freed.

use super::certificate::{Candidate, Program, TOLERANCE};
use super::interior::{Interior, row_gram};
use super::reduced::Reduced;
use super::scout::Scout;
use crate::algorithms::Clock;
use crate::grid::Stopped;
use crate::numerics::dense::Cholesky;
use crate::numerics::vector::norm_1;

/// Of the rows. On Gaussian matrices of 500 rows, a few of so many have the wrong sign, or none.
const PINNED: f64 = 0.8;
/// With more than this share of them wrong, the scout's x was no guide.
const MOST_WRONG: f64 = 0.05;
const MOST_ROUNDS: usize = 5;
const MOST_STEPS: usize = 40;
/// The gaps at which the signs are looked at: first early, and then when the support has shown.
const GOALS: [f64; 3] = [1e-2, 1e-8, 1e-11];
/// Below this gap, a support of just the right size is the final one.
const NEARLY_THERE: f64 = 1e-5;

enum Round {
    Proved(Candidate),
    /// These places in the face are to be freed.
    Doubted(Vec<usize>),
    Lost,
}

impl Program<'_> {
    pub(super) fn by_pinning(
        &self,
        scout: &Scout,
        clock: &mut Clock,
    ) -> Result<Option<Candidate>, Stopped> {
        let size = |index: usize| scout.x[index].abs() * self.system.norms[index];
        let mut pinned: Vec<_> = (0..scout.x.len()).filter(|&index| size(index) > 0.0).collect();
        pinned.sort_unstable_by(|&a, &b| size(b).total_cmp(&size(a)));
        pinned.truncate((PINNED * self.system.rows() as f64) as usize);
        let signs = pinned.iter().map(|&index| scout.x[index].signum()).collect();
        let Some(mut reduced) = Reduced::new(self.system, pinned, signs, scout.w(), clock.stop)?
        else {
            return Ok(None);
        };
        for _ in 0..MOST_ROUNDS {
            match self.round(&reduced, clock)? {
                Round::Proved(found) => return Ok(Some(found)),
                Round::Doubted(places) => reduced.release(&places, clock.stop)?,
                Round::Lost => break,
            }
        }
        Ok(None)
    }

    fn round(&self, reduced: &Reduced, clock: &mut Clock) -> Result<Round, Stopped> {
        let (y, gram) = (reduced.y(), Cholesky::new(row_gram(&reduced.a, clock.stop)?));
        let mut point =
            Interior::new(&reduced.a, &y, 0.0, self.signs, gram).with_offsets(reduced.offsets());
        let mut steps = 0..MOST_STEPS;
        for (stage, goal) in GOALS.into_iter().enumerate() {
            loop {
                if steps.next().is_none() || !clock.tick()? || point.step(clock.stop)? < 1e-8 {
                    return Ok(Round::Lost);
                }
                clock.report(point.gap(), TOLERANCE);
                let has_shown = point.gap() < NEARLY_THERE && point.support().len() == y.len();
                if point.gap() < goal || has_shown {
                    break;
                }
            }
            let free = point.x();
            let pinned = reduced.pinned_entries(&free);
            if let Some(round) = doubts(reduced, &pinned, point.gap()) {
                return Ok(round);
            }
            // Columns on their way out may still be in the support. They stay only if x is not unique.
            let is_crowded = point.support().len() > y.len() && stage + 1 < GOALS.len();
            if stage == 0 || is_crowded {
                continue;
            }
            let mut x = vec![0.0; self.system.columns()];
            let kept = (0..pinned.len()).filter(|&place| reduced.signs[place] != 0.0);
            let kept = kept.map(|place| (reduced.face.support[place], pinned[place]));
            let joined = point.support().into_iter().map(|at| (reduced.free[at], free[at]));
            let (support, values): (Vec<_>, Vec<f64>) = kept.chain(joined).unzip();
            support.iter().zip(values).for_each(|(&index, value)| x[index] = value);
            let exact = self.polish(support, &x, &reduced.lift_dual(&point.w), clock.stop)?;
            if let Some(found) = exact.filter(Candidate::holds) {
                return Ok(Round::Proved(found));
            }
        }
        Ok(Round::Lost)
    }
}

/// `None` if the pinned entries have their signs, as far as this gap can tell.
fn doubts(reduced: &Reduced, pinned: &[f64], gap: f64) -> Option<Round> {
    /// For each wrong one so many are freed, since the next smallest will move once it does.
    const FREED_FOR_EACH: usize = 4;
    let margin = |place: usize| reduced.signs[place] * pinned[place];
    let blur = gap * norm_1(pinned) / pinned.len() as f64;
    let mut places: Vec<_> = (0..pinned.len()).filter(|&at| reduced.signs[at] != 0.0).collect();
    let wrong = places.iter().filter(|&&place| margin(place) < -blur).count();
    if wrong as f64 > MOST_WRONG * pinned.len() as f64 {
        return Some(Round::Lost);
    }
    places.sort_unstable_by(|&a, &b| margin(a).total_cmp(&margin(b)));
    places.truncate(FREED_FOR_EACH * wrong + pinned.len() / 50);
    (wrong > 0).then_some(Round::Doubted(places))
}
