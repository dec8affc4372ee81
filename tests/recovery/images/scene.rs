//! Pictures with the statistics of photographs, masks, and calls that measure one through the other.

use std::f64::consts::TAU;

use phaseline::numerics::axes::axes;
use phaseline::operator::Operator;
use phaseline::operator::fourier::Fourier;
use phaseline::{Call, Report};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::support::{difference, inner};

pub struct Scene {
    pub shape: Vec<usize>,
    pub grey: Vec<f64>,
    pub random: ChaCha8Rng,
}

impl Scene {
    /// Shaded balls of every size, each over the last.
    pub fn new(shape: &[usize], seed: u64) -> Self {
        let mut scene = Self {
            shape: shape.into(),
            grey: vec![0.5; shape.iter().product()],
            random: ChaCha8Rng::seed_from_u64(seed),
        };
        let places = scene.places();
        for ball in 0..40 {
            let [shade, slope] = [(); 2].map(|()| scene.random.random::<f64>());
            let centre: Vec<f64> =
                shape.iter().map(|_| scene.random.random_range(-1.0..1.0)).collect();
            let radius = 0.9 / f64::from(1 + ball).powf(0.6);
            for (pixel, place) in scene.grey.iter_mut().zip(&places) {
                let away = difference(place, &centre);
                let cover =
                    ((radius - inner(&away, &away).sqrt()) * shape[0] as f64 / 3.0).clamp(0.0, 1.0);
                *pixel += cover * (shade + 0.3 * slope * away[0] - *pixel);
            }
        }
        scene
    }

    /// From −1 to 1 along each axis.
    pub fn places(&self) -> Vec<Vec<f64>> {
        let axes = axes(&self.shape);
        let place = |at| {
            axes.iter()
                .map(|axis| {
                    2.0 * (axis.place_of(at) as f64 - (axis.length / 2) as f64) / axis.length as f64
                })
                .collect()
        };
        (0..self.grey.len()).map(place).collect()
    }

    pub fn mask(&mut self, chance: impl Fn(&[f64]) -> f64) -> Vec<f64> {
        self.places()
            .iter()
            .map(|place| f64::from(self.random.random::<f64>() < chance(place)))
            .collect()
    }

    pub fn scattered(&mut self) -> Vec<f64> {
        self.mask(|place| 0.15 + 0.02 / inner(place, place))
    }

    /// Across this axis.
    pub fn lines(&mut self, axis: usize) -> Vec<f64> {
        let (drawn, across) =
            (self.mask(|place| 0.25 + 0.012 / place[axis].powi(2)), axes(&self.shape)[axis]);
        (0..drawn.len()).map(|at| drawn[across.place_of(at) * across.stride]).collect()
    }

    pub fn complex(&self) -> Vec<f64> {
        let entry =
            |(grey, place): (&f64, Vec<f64>)| [grey * place[0].cos(), grey * place[0].sin()];
        self.grey.iter().zip(self.places()).flat_map(entry).collect()
    }

    /// Four about the picture, whose squares do not add up to a constant.
    pub fn coils(&self) -> Vec<f64> {
        let places = self.places();
        let of_coil = |coil: u8| {
            let (sine, cosine) = (TAU * f64::from(coil) / 4.0).sin_cos();
            places.iter().flat_map(move |place| {
                let away = [place[0] - 2.0 * cosine, place[1] - 2.0 * sine];
                away.map(|part| 50.0 * part / inner(&away, &away).powf(1.5))
            })
        };
        (0..4).flat_map(of_coil).collect()
    }

    /// Of one or more complex images, with noise 45 dB below the samples' mean.
    pub fn k_space(&mut self, images: &[f64], mask: &[f64]) -> Vec<f64> {
        let whole = Fourier::new(images.len() / 2, &axes(&self.shape)).apply(images);
        let reach = 0.01 * (inner(images, images) / images.len() as f64).sqrt();
        let sample = |(at, value): (usize, f64)| {
            mask[at / 2 % mask.len()] * (value + reach * self.random.random_range(-1.0..1.0))
        };
        whole.into_iter().enumerate().map(sample).collect()
    }

    pub fn scan(&mut self, mask: &[f64]) -> Call {
        let y = self.k_space(&self.complex(), mask);
        with("fourier").complex_array("y", &self.shape, &y)
    }

    /// Measured through the first maps, and told the second.
    pub fn scan_with_coils(&mut self, mask: &[f64], maps: &[f64], told: &[f64]) -> Call {
        let image = self.complex();
        let seen = maps.chunks(2).zip(image.chunks(2).cycle());
        let seen = seen.flat_map(|(s, x)| [s[0] * x[0] - s[1] * x[1], s[0] * x[1] + s[1] * x[0]]);
        let (y, shape) =
            (self.k_space(&seen.collect::<Vec<_>>(), mask), [&[4], &self.shape[..]].concat());
        with("fourier").complex_array("y", &shape, &y).complex_array("sensitivities", &shape, told)
    }
}

pub fn with(operator: &str) -> Call {
    Call::new("recover").with("operator", operator)
}

pub fn values<'a>(report: &'a Report, name: &str) -> &'a [f64] {
    report.numbers(name).unwrap_or_else(|| report.complex(name).unwrap().as_flattened())
}

pub fn squared_error(found: &[f64], truth: &[f64]) -> f64 {
    assert_eq!(found.len(), truth.len());
    inner(&difference(found, truth), &difference(found, truth))
}

pub fn decibels(ratio: f64) -> f64 {
    10.0 * ratio.log10()
}

/// By how much the true error is above the estimated one, in decibels.
pub fn hope(report: &Report, truth: &[f64]) -> f64 {
    let pixels: usize = report.get("x").unwrap().shape.iter().product();
    decibels(
        squared_error(values(report, "x"), truth)
            / pixels as f64
            / report.number("mse_estimated").unwrap(),
    )
}
