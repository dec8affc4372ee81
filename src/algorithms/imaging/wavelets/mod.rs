//! `wavelets`: an image from its samples, with no parameter to set.
//!
//! With A scaled to norm 1 and ηₜ the undecimated wavelet denoiser,
//!
//! ```text
//! x′ = ηₜ(z + Aᴴ(y − Az))        z = x′ + 0.9(x′ − x)
//! ```
//!
//! The threshold t starts above every coefficient, and falls until it is a fixed share of the error
//! that held-out samples show. The state that predicted them best then gets those samples too, for
//! a few more steps. It is not convex, so it has no certificate.

mod anneal;
mod general;
mod inpainting;
mod iterates;
mod k_space;
mod metric;
mod spline;

use super::design::Design;
use super::scan::Scan;
use crate::algorithms::Clock;
use crate::grid::{Stop, Stopped};
use crate::operator::acquisition::Transform;
use anneal::{Annealed, anneal, largest_deviation};

/// A and y, in single precision and in whatever order and units make the steps quickest.
trait Sensor {
    fn shape(&self) -> &[usize];

    /// z ← z + Aᴴ(y − Az). If there is a place for their misfits, the held samples are left out.
    fn pull(
        &mut self,
        z: &mut [f32],
        misfits: Option<&mut [f32]>,
        stop: &Stop,
    ) -> Result<(), Stopped>;

    /// What a misfit of 1 is in y.
    fn unit(&self) -> f64;

    /// In the user's order and units.
    fn image(&self, x: &[f32]) -> Vec<f64>;
}

pub struct Found {
    pub x: Vec<f64>,
    /// Each held sample's squared misfit, before it was given to the solver.
    pub held_errors: Vec<f64>,
    pub has_settled: bool,
}

pub fn solve(scan: &Scan, clock: &mut Clock) -> Result<Found, Stopped> {
    let (Scan { design, y, .. }, stop) = (scan, clock.stop);
    let sensor: &mut dyn Sensor = match design.acquisition() {
        Some(acquisition) if matches!(acquisition.transform, Transform::Fourier { .. }) => {
            &mut k_space::KSpace::new(design, acquisition, y)
        }
        _ => &mut general::General::new(design, y, stop)?,
    };
    let mut z = vec![0.0; sensor.shape().iter().product::<usize>() * design.scalar.parts()];
    sensor.pull(&mut z, Some(&mut room_for_misfits(design)), stop)?;
    let Annealed { mut x, misfits, has_settled } = if design.is_inpainting() {
        inpainting::solve(scan, sensor, z, clock)?
    } else {
        let first_t = largest_deviation(&z, design.scalar);
        anneal(scan, sensor, z, first_t, clock)?
    };
    // With little or nothing missing, the user expects the plain inverse transform of what is there.
    if 2 * design.samples() > design.pixels() && design.acquisition().is_some() && !design.is_blur()
    {
        sensor.pull(&mut x, None, stop)?;
    }
    let held_errors =
        design.by_sample(&misfits).iter().map(|error| error * sensor.unit().powi(2)).collect();
    Ok(Found { x: sensor.image(&x), held_errors, has_settled })
}

fn room_for_misfits(design: &Design) -> Vec<f32> {
    vec![0.0; design.holdout.samples.len() * design.coil_count() * design.scalar.parts()]
}
