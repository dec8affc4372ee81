//! What follows from how an image was measured, whatever was found. All columns of y share it.

use std::sync::Arc;

use super::coverage::Coverage;
use super::holdout::Holdout;
use super::matrix::sensitivity;
use super::regularity::{Regularity, regularity};
use super::shading::Shading;
use crate::data::Scalar;
use crate::numerics::axes::axes;
use crate::operator::Operator;
use crate::operator::acquisition::{Acquisition, Transform};
use crate::operator::fourier::Fourier;
use crate::operator::selection::Selection;

#[derive(Clone)]
pub enum Source {
    Acquisition(Acquisition),
    Matrix(Arc<dyn Operator>),
}

impl Source {
    pub fn operator(&self) -> Arc<dyn Operator> {
        match self {
            Self::Acquisition(acquisition) => acquisition.operator(),
            Self::Matrix(a) => a.clone(),
        }
    }
}

pub struct Design {
    /// With no side of 1, unless it is the only one.
    pub shape: Vec<usize>,
    pub scalar: Scalar,
    /// Whole lines of k-space are taken back to the image's space along their length. A point on a
    /// line follows from the others too easily to be held out, and a stretch of the image does not.
    pub source: Source,
    pub a: Arc<dyn Operator>,
    /// From a sample's squared misfit to the squared error in x that it stands for.
    pub amplification: f64,
    pub shading: Option<Shading>,
    pub coverage: Coverage,
    pub regularity: Regularity,
    pub holdout: Holdout,
}

impl Design {
    pub fn new(source: &Source, shape: &[usize], scalar: Scalar) -> Self {
        let (source, coverage) = match source.clone() {
            Source::Acquisition(mut acquisition) => {
                let whole_axes = whole_axes(&acquisition);
                if let Transform::Fourier { readouts, .. } = &mut acquisition.transform {
                    *readouts = whole_axes;
                }
                let coverage = Coverage::of(&acquisition);
                (Source::Acquisition(acquisition), coverage)
            }
            Source::Matrix(a) => {
                let coverage = Coverage::of_rows(a.rows() / scalar.parts(), shape.iter().product());
                (Source::Matrix(a), coverage)
            }
        };
        let (amplification, shading) = match &source {
            Source::Matrix(a) => (sensitivity(&**a), None),
            Source::Acquisition(acquisition) => {
                let shading = acquisition.coils().map(|coils| Shading::of(coils));
                (shading.as_ref().map_or(1.0, Shading::amplification), shading)
            }
        };
        let coils = if let Source::Acquisition(own) = &source { own.coil_count() } else { 1 };
        let regularity = regularity(&coverage, coils);
        let (a, holdout) = (source.operator(), Holdout::new(&coverage, regularity));
        Self {
            shape: shape.to_vec(),
            scalar,
            source,
            a,
            amplification,
            shading,
            coverage,
            regularity,
            holdout,
        }
    }

    pub fn pixels(&self) -> usize {
        self.shape.iter().product()
    }

    /// For each coil.
    pub fn samples(&self) -> usize {
        self.coverage.places.len()
    }

    pub fn acquisition(&self) -> Option<&Acquisition> {
        if let Source::Acquisition(acquisition) = &self.source { Some(acquisition) } else { None }
    }

    pub fn transform(&self) -> Option<&Transform> {
        self.acquisition().map(|acquisition| &acquisition.transform)
    }

    pub fn is_inpainting(&self) -> bool {
        matches!(self.transform(), Some(Transform::Identity))
    }

    pub fn is_blur(&self) -> bool {
        matches!(self.transform(), Some(Transform::Convolution { .. }))
    }

    /// Measurements per unknown.
    pub fn rate(&self) -> f64 {
        (self.samples() * self.coil_count()) as f64 / self.pixels() as f64
    }

    pub fn coil_count(&self) -> usize {
        self.acquisition().map_or(1, Acquisition::coil_count)
    }

    /// The user's y, as `source` would have measured it.
    pub fn measurements(&self, y: &[f64]) -> Vec<f64> {
        let Some(acquisition @ Acquisition { transform: Transform::Fourier { readouts, .. }, .. }) =
            self.acquisition()
        else {
            return y.to_vec();
        };
        if readouts.is_empty() {
            return y.to_vec();
        }
        let all = axes(&self.shape);
        let along = Fourier::new(
            self.pixels(),
            &readouts.iter().map(|&axis| all[axis]).collect::<Vec<_>>(),
        );
        let sampling = Selection::new(&acquisition.rows, self.pixels(), 1, self.scalar);
        let of_coil = |y| sampling.apply(&along.apply_adjoint(&sampling.apply_adjoint(y)));
        y.chunks_exact(sampling.rows()).flat_map(of_coil).collect()
    }

    /// The positions in y of these samples, with all coils and parts of each together.
    pub fn positions(&self, samples: impl Iterator<Item = usize>) -> Vec<usize> {
        let (parts, coils, per_coil) = (self.scalar.parts(), self.coil_count(), self.samples());
        let entries =
            samples.flat_map(|sample| (0..coils).map(move |coil| coil * per_coil + sample));
        entries.flat_map(|entry| entry * parts..(entry + 1) * parts).collect()
    }

    /// Those of the samples that a solver may use, and those of the held ones.
    pub fn split(&self) -> [Vec<usize>; 2] {
        let slots = self.holdout.slots(self.samples());
        [false, true].map(|is_held| {
            self.positions((0..slots.len()).filter(|&sample| slots[sample].is_some() == is_held))
        })
    }

    /// Each sample's squared size, over all coils.
    pub fn powers(&self, y: &[f64]) -> Vec<f64> {
        let parts = self.scalar.parts();
        let mut powers = vec![0.0; self.samples()];
        for coil in y.chunks_exact(parts * powers.len()) {
            for (power, entry) in powers.iter_mut().zip(coil.chunks_exact(parts)) {
                *power += entry.iter().map(|part| part * part).sum::<f64>();
            }
        }
        powers
    }

    /// Each held sample's squared misfit, from the misfits in the order of `split`.
    pub fn by_sample<T: Copy + Into<f64>>(&self, misfits: &[T]) -> Vec<f64> {
        let of_sample = |own: &[T]| own.iter().map(|&part| part.into().powi(2)).sum();
        misfits.chunks_exact(self.coil_count() * self.scalar.parts()).map(of_sample).collect()
    }
}

/// The axes along which the mask never changes, unless that is all of them.
fn whole_axes(acquisition: &Acquisition) -> Vec<usize> {
    let mask = acquisition.mask();
    let all = axes(&acquisition.shape);
    let is_whole = |&at: &usize| {
        let mut blocks = mask.chunks_exact(all[at].length * all[at].stride);
        blocks.all(|block| block[all[at].stride..] == block[..block.len() - all[at].stride])
    };
    let whole: Vec<_> = (0..all.len()).filter(is_whole).collect();
    if whole.len() == all.len() { Vec::new() } else { whole }
}
