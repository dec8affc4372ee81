//! When to leave the scout for a method that can prove its answer.

use super::certificate::{Candidate, Program, TOLERANCE};
use super::scout::Scout;
use super::sparse_fit::SparseFit;
use super::working_set::WorkingSet;
use crate::algorithms::Clock;
use crate::grid::Stopped;
use crate::numerics::vector::{norm, peak};

/// So many steps count as one iteration.
const STRIDE: usize = 10;
const MOST_STEPS: usize = 100;
/// As a share of y, the z at which an exact fit is first looked for, and its fall before each next try.
const FIRST_TRY: f64 = 0.15;
const FALL: f64 = 3.0;
/// With fewer rows, the interior-point method is as quick on all of them.
const WORTH_PINNING: usize = 128;
/// Once z moves by less than this share in a step, the LASSO's support is right but for a column or
/// two, and one Newton step ends the work. With nearly M non-zeros that takes some hundred steps.
const SETTLED: f64 = 5e-4;
const MOST_STEPS_TO_SETTLE: usize = 300;

fn may_take(step: usize, clock: &mut Clock) -> Result<bool, Stopped> {
    if step.is_multiple_of(STRIDE) { clock.tick() } else { clock.stop.check().map(|()| true) }
}

impl<'a> Program<'a> {
    /// Basis pursuit, proved, if A is enough like a random matrix.
    pub fn by_scouting(self, clock: &mut Clock) -> Result<Option<Candidate>, Stopped> {
        let size = norm(&self.system.y);
        let mut scout = Scout::new(self);
        let mut next_try = FIRST_TRY * size;
        for step in 0..MOST_STEPS {
            if !may_take(step, clock)? || scout.step().is_none() {
                return Ok(None);
            }
            if norm(&scout.z) <= next_try && clock.tick()? {
                next_try = norm(&scout.z) / FALL;
                match self.fit_sparsely(&scout, clock.stop)? {
                    SparseFit::Proved(found) => return Ok(Some(found)),
                    SparseFit::Unproved => next_try = 0.0,
                    SparseFit::NotFound => {}
                }
            }
            // What is left of y is now lost in the coarse matrix's rounding.
            if norm(&scout.z) < TOLERANCE.sqrt() * size {
                return Ok(None);
            }
        }
        if self.system.rows() < WORTH_PINNING {
            return Ok(None);
        }
        self.by_pinning(&scout, clock)
    }

    /// A start for the LASSO, if A is enough like a random matrix.
    pub fn scouted_set(self, clock: &mut Clock) -> Result<Option<WorkingSet<'a>>, Stopped> {
        let mut scout = Scout::new(self);
        let mut top = None;
        for step in 0..MOST_STEPS_TO_SETTLE {
            if !may_take(step, clock)? {
                break;
            }
            let Some(change) = scout.step() else { return Ok(None) };
            top.get_or_insert_with(|| peak(&scout.pulls));
            if change < SETTLED {
                break;
            }
        }
        // A slow runaway is no better a start than 0.
        let is_useful = (1.0 - scout.beta) * norm(&scout.z) < norm(&self.system.y);
        top.filter(|_| is_useful)
            .map(|top| WorkingSet::near(self, &scout, top, clock.stop))
            .transpose()
    }
}
