//! The step for any operator. The unknown is x less the constant that fits y best.

use std::sync::Arc;

use super::Sensor;
use super::metric::Metric;
use crate::algorithms::imaging::constants::Constants;
use crate::algorithms::imaging::design::{Design, Source};
use crate::data::Tensor;
use crate::grid::{Stop, Stopped};
use crate::numerics::axes::{axes, outer_sum};
use crate::numerics::fft::quick_length;
use crate::numerics::vector::{largest, scaled};
use crate::operator::Operator;
use crate::operator::acquisition::{Acquisition, Transform};
use crate::operator::selection::Selection;

pub struct General {
    shape: Vec<usize>,
    a: Arc<dyn Operator>,
    y: Vec<f64>,
    held: Vec<usize>,
    metric: Metric,
    /// The part of the unknown that is x.
    crop: Option<Selection>,
    /// Each part of the constant.
    offset: Vec<f64>,
    /// What 1 in the unknown is in x.
    unit: f64,
    sensitivity: f64,
}

impl General {
    pub fn new(design: &Design, y: &[f64], stop: &Stop) -> Result<Self, Stopped> {
        let (shape, a, crop) = match design.acquisition().and_then(with_margins) {
            Some((wider, crop)) => (wider.shape.clone(), wider.operator(), Some(crop)),
            None => (design.shape.clone(), design.a.clone(), None),
        };
        let mut y = y.to_vec();
        let gain = a.largest_gain(stop)?.max(f64::MIN_POSITIVE);
        let offset = Constants::new(&*a, design.scalar, gain).take_from(&mut y);
        let [used, held] = design.split();
        let (metric, sensitivity) = match &design.source {
            Source::Matrix(a) => (Metric::of_matrix(a, used, stop)?, design.amplification),
            Source::Acquisition(_) => (Metric::uniform(gain, used), gain.powi(-2)),
        };
        let unit = Some(largest(&y)).filter(|&top| top > 0.0).unwrap_or(1.0) * sensitivity.sqrt();
        Ok(Self {
            shape,
            a,
            y: scaled(&y, unit.recip()),
            held,
            metric,
            crop,
            offset,
            unit,
            sensitivity,
        })
    }
}

/// A real blur mixes in what lies outside the picture, and not its opposite edge. So that is
/// solved for too, and cropped off. The answer then holds however the edges were treated.
fn with_margins(acquisition: &Acquisition) -> Option<(Acquisition, Selection)> {
    let Transform::Convolution { kernel } = &acquisition.transform else { return None };
    let wider = |(side, reach): (&usize, usize)| quick_length(side + 2 * reach);
    let shape: Vec<_> = acquisition.shape.iter().zip(reaches(kernel)).map(wider).collect();
    let offsets = acquisition.shape.iter().zip(axes(&shape));
    let offsets =
        offsets.map(|(&side, axis)| (0..side).map(|at| (at * axis.stride) as u32).collect());
    let inside: Vec<u32> = outer_sum(&offsets.collect::<Vec<_>>());
    let crop = Selection::new(&inside, shape.iter().product(), 1, acquisition.scalar);
    let rows = acquisition.rows.iter().map(|&row| inside[row as usize]).collect();
    Some((Acquisition { shape, rows, ..acquisition.clone() }, crop))
}

/// How far from its centre, along each axis, the kernel is above what single precision would lose.
fn reaches(kernel: &Tensor) -> impl Iterator<Item = usize> {
    let least = f64::from(f32::EPSILON) * largest(&kernel.values);
    axes(&kernel.shape).into_iter().map(move |axis| {
        let taps = kernel.entries().enumerate().filter(|(_, tap)| largest(tap) > least);
        taps.map(|(at, _)| axis.place_of(at).abs_diff(axis.length / 2)).max().unwrap_or(0)
    })
}

impl Sensor for General {
    fn shape(&self) -> &[usize] {
        &self.shape
    }

    fn pull(
        &mut self,
        z: &mut [f32],
        misfits: Option<&mut [f32]>,
        stop: &Stop,
    ) -> Result<(), Stopped> {
        let residual = self.a.residual(&z.iter().map(|&z| z.into()).collect::<Vec<_>>(), &self.y);
        stop.check()?;
        match misfits {
            Some(misfits) => misfits.iter_mut().zip(&self.held).for_each(|(misfit, &at)| {
                *misfit = (residual[at] * self.sensitivity.sqrt()) as f32
            }),
            None => self.metric.use_all_rows(&self.a, stop)?,
        }
        let step = self.a.apply_adjoint(&self.metric.weigh(&residual));
        z.iter_mut().zip(step).for_each(|(z, step)| *z += step as f32);
        Ok(())
    }

    fn unit(&self) -> f64 {
        self.unit / self.sensitivity.sqrt()
    }

    fn image(&self, x: &[f32]) -> Vec<f64> {
        let entries = x.iter().zip(self.offset.iter().cycle());
        let whole: Vec<_> = entries.map(|(&x, offset)| offset + self.unit * f64::from(x)).collect();
        match &self.crop {
            Some(crop) => crop.apply(&whole),
            None => whole,
        }
    }
}
