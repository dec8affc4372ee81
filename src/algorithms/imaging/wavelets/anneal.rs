//! Lowering the threshold, with the held samples as the judge of when to stop.

use super::iterates::{Iterates, MOMENTUM};
use super::{Sensor, room_for_misfits};
use crate::algorithms::Clock;
use crate::algorithms::imaging::scan::Scan;
use crate::data::Scalar;
use crate::grid::Stopped;

/// What is left of t after a step.
const COOLING: f32 = 0.9;
/// The least t, over the root-mean-square error. From 0.2 to 0.5, twelve test images moved by 0.15 dB.
const FLOOR: f64 = 1.0 / 3.0;
/// It has settled when the error has not fallen to this share in so many steps.
const GAIN: f64 = 0.98;
const PATIENCE: usize = 8;
/// A problem that was slow to settle is also slow to take up the held samples.
const FINAL_SHARE: f64 = 0.25;
const LEAST_FINAL_STEPS: usize = 8;
/// Below this share of the first t, single precision has nothing more to give.
const RESOLUTION: f32 = 1e-6;
/// About so many steps cool a photograph to its floor.
const USUAL_STEPS: f64 = 70.0;

pub struct Annealed {
    pub x: Vec<f32>,
    /// At the held samples, before they were given to it.
    pub misfits: Vec<f32>,
    pub has_settled: bool,
}

/// The state that has predicted the held samples best.
struct Best {
    x: Vec<f32>,
    t: f32,
    misfits: Vec<f32>,
    mse: f64,
}

pub fn anneal(
    scan: &Scan,
    sensor: &mut dyn Sensor,
    start: Vec<f32>,
    first_t: f32,
    clock: &mut Clock,
) -> Result<Annealed, Stopped> {
    let (design, stop) = (scan.design, clock.stop);
    let mut iterates = Iterates::new(design, sensor.shape(), start);
    let mut best = Best { x: Vec::new(), t: 0.0, misfits: Vec::new(), mse: f64::INFINITY };
    let (mut at_z, mut at_x) = (room_for_misfits(design), Vec::new());
    let (mut t, mut to_beat, mut idle_steps) = (first_t, f64::INFINITY, 0);
    let mut has_settled = false;
    while !has_settled && clock.tick()? {
        sensor.pull(&mut iterates.z, Some(&mut at_z), stop)?;
        let misfits = misfits_of_mean(&at_z, &mut at_x);
        let mse = scan.forecast.evident(&design.by_sample(&misfits)) / design.pixels() as f64;
        // The first states still show the start, and not what their own t would make of it.
        if mse <= best.mse || clock.iterations <= PATIENCE {
            iterates.write_mean(&mut best.x);
            best = Best { t, misfits, mse, ..best };
        }
        let has_gained = mse < GAIN * to_beat || clock.iterations <= PATIENCE;
        (to_beat, idle_steps) = if has_gained { (mse, 0) } else { (to_beat, idle_steps + 1) };

        let floor = ((FLOOR * best.mse.sqrt()) as f32).max(RESOLUTION * first_t);
        has_settled = COOLING * t <= floor && idle_steps >= PATIENCE;
        iterates.advance(t, stop)?;
        t = (COOLING * t).max(t.min(floor));
        stop.advance_to(0.8 * libm::tanh(1.5 * clock.iterations as f64 / USUAL_STEPS));
    }
    let steps = LEAST_FINAL_STEPS.max((FINAL_SHARE * clock.iterations as f64) as usize);
    let x = iterates.finish(best.x, best.t, steps, sensor, &stop.stage(0.8, 1.0))?;
    Ok(Annealed { x, misfits: best.misfits, has_settled })
}

/// Of the mean of the last two x, which follow from z's by linearity. `at_x` keeps the last x's.
fn misfits_of_mean(at_z: &[f32], at_x: &mut Vec<f32>) -> Vec<f32> {
    if at_x.is_empty() {
        at_x.extend_from_slice(at_z);
    }
    let of_mean = |(at_z, at_x): (&f32, &mut f32)| {
        let before = std::mem::replace(at_x, (at_z + MOMENTUM * *at_x) / (1.0 + MOMENTUM));
        (before + *at_x) / 2.0
    };
    at_z.iter().zip(at_x).map(of_mean).collect()
}

/// The greatest |x − mean x|.
pub fn largest_deviation(x: &[f32], scalar: Scalar) -> f32 {
    let parts = scalar.parts();
    let mean_of = |part| {
        x.iter().skip(part).step_by(parts).map(|&x| f64::from(x)).sum::<f64>() * parts as f64
            / x.len() as f64
    };
    let mean: Vec<_> = (0..parts).map(|part| mean_of(part) as f32).collect();
    let squared = |entry: &[f32]| entry.iter().zip(&mean).map(|(x, mean)| (x - mean).powi(2)).sum();
    x.chunks_exact(parts).map(squared).fold(0.0, f32::max).sqrt()
}
