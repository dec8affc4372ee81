//! A w for which Aᵀw is x's sign on its support, and below 1 in size elsewhere.
//!
//! It is first found roughly, with room to spare off the support. What it then misses on the support
//! is too small to use up that room, so it is mended with no regard to the bound, which is quicker.

use std::array::from_fn;

use pulp::Arch;

use super::is_stuck;
use crate::algorithms::Clock;
use crate::algorithms::sensing::convex::certificate::FIRST_ORDER_TOLERANCE;
use crate::grid::Stopped;
use crate::numerics::vector::{add_scaled, scaled};
use crate::operator::Operator;

const ROOM: f64 = 0.1;

/// A place on the support, and what Aᵀw is to be there.
type Target<const PARTS: usize> = (usize, [f64; PARTS]);

#[inline(always)]
fn length<const PARTS: usize>(entry: &[f64; PARTS]) -> f64 {
    if PARTS == 1 {
        entry[0].abs()
    } else {
        entry.iter().map(|part| part * part).sum::<f64>().sqrt()
    }
}

pub fn find<const PARTS: usize>(
    a: &dyn Operator,
    rough: &dyn Operator,
    x: &[f64],
    clock: &mut Clock,
) -> Result<Option<Vec<f64>>, Stopped> {
    let support =
        x.as_chunks::<PARTS>().0.iter().enumerate().filter(|(_, entry)| **entry != [0.0; PARTS]);
    let signs: Vec<_> =
        support.map(|(at, entry)| (at, entry.map(|part| part / length(entry)))).collect();
    let Some(mut w) = approach(rough, &signs, 1.0 - ROOM, ROOM / 4.0, clock)? else {
        return Ok(None);
    };
    let missed = misses(&signs, &a.apply_adjoint(&w)).collect::<Vec<_>>();
    let Some(mending) =
        approach(rough, &missed, f64::INFINITY, 0.9 * FIRST_ORDER_TOLERANCE, clock)?
    else {
        return Ok(None);
    };
    add_scaled(&mut w, 1.0, &mending);
    Ok(Some(w))
}

fn misses<const PARTS: usize>(
    targets: &[Target<PARTS>],
    correlations: &[f64],
) -> impl Iterator<Item = Target<PARTS>> {
    targets
        .iter()
        .map(|&(at, target)| (at, from_fn(|part| target[part] - correlations[at * PARTS + part])))
}

/// The shortest w that meets the targets and keeps within `bound` elsewhere, both to `tolerance`.
fn approach<const PARTS: usize>(
    a: &dyn Operator,
    targets: &[Target<PARTS>],
    bound: f64,
    tolerance: f64,
    clock: &mut Clock,
) -> Result<Option<Vec<f64>>, Stopped> {
    let alpha = a.rows() as f64 / a.columns() as f64;
    let mut r = vec![0.0; a.columns()];
    let mut errors = Vec::new();
    while !is_stuck(&errors) && clock.tick()? {
        let Some(gain) = reflect(r.as_chunks_mut().0, targets, bound, alpha) else {
            return Ok(None);
        };
        let w = scaled(&a.apply(&r), -1.0 / (alpha * gain));
        let correlations = a.apply_adjoint(&w);
        let error =
            misses(targets, &correlations).map(|(_, miss)| length(&miss)).fold(0.0, f64::max);
        let beyond = || {
            correlations
                .as_chunks::<PARTS>()
                .0
                .iter()
                .filter(|entry| length(entry) > bound + 2.0 * tolerance)
                .count()
        };
        if error <= tolerance && beyond() <= targets.len() {
            return Ok(Some(w));
        }
        add_scaled(&mut r, gain, &correlations);
        errors.push(error);
        clock.report((error * FIRST_ORDER_TOLERANCE).sqrt(), FIRST_ORDER_TOLERANCE);
    }
    Ok(None)
}

/// Takes from r its nearest feasible point, times the 1/(1 − d) that it gives. `None` if more
/// constraints bind than there are equations.
fn reflect<const PARTS: usize>(
    r: &mut [[f64; PARTS]],
    targets: &[Target<PARTS>],
    bound: f64,
    alpha: f64,
) -> Option<f64> {
    let on_support: Vec<_> =
        targets.iter().map(|&(at, _)| std::mem::replace(&mut r[at], [0.0; PARTS])).collect();
    let clipped = r.iter().map(length).filter(|&size| size > bound);
    let clipped_slopes = match PARTS {
        _ if bound == f64::INFINITY => 0.0,
        1 => clipped.count() as f64,
        _ => clipped.map(|size| 1.0 - bound / (2.0 * size)).sum(),
    };
    let slope = Some((targets.len() as f64 + clipped_slopes) / r.len() as f64)
        .filter(|&slope| slope < alpha)?;
    let gain = (1.0 - slope).recip();
    Arch::new().dispatch(
        #[inline(always)]
        || {
            for entry in r.iter_mut() {
                let size = length(entry);
                let feasible = if size > bound { bound / size } else { 1.0 };
                *entry = entry.map(|part| part * (1.0 - gain * feasible));
            }
        },
    );
    for (&(at, target), own) in targets.iter().zip(on_support) {
        r[at] = from_fn(|part| own[part] - gain * target[part]);
    }
    Some(gain)
}
