//! The orthonormal DCT-II at chosen frequencies, by one FFT (Makhoul 1980).
//!
//! Let v be the even samples, and then the odd ones backwards, and V its Fourier transform. The
//! coefficient k is √(2/N)·Re(wVₖ), with w = exp(−iπk/2N). If N is even, v is read as N/2 complex
//! numbers, whose transform Z gives
//!
//! ```text
//! 2Vₖ = (1 − iw⁴)·Zₖ + (1 + iw⁴)·conj Z₋ₖ
//! ```
//!
//! That last step is taken only for the frequencies that are wanted.

use std::f64::consts::{FRAC_1_SQRT_2, FRAC_PI_2};
use std::sync::Arc;

use num_complex::{Complex, Complex64};
use rustfft::num_traits::AsPrimitive;
use rustfft::{Fft, FftNum, FftPlanner};

use super::fft::{as_complex, as_complex_mut};

/// Each w is a product from two short tables, which stay in the cache.
const FINE: usize = 1024;

/// A coefficient is the real part of a sum over two entries of the FFT.
#[derive(Clone, Copy)]
pub struct Row<T> {
    places: [u32; 2],
    factors: [Complex<T>; 2],
}

/// T is the precision of the FFT.
pub struct Dct<T = f64> {
    length: usize,
    scale: f64,
    fft: Arc<dyn Fft<T>>,
    coarse: Vec<Complex64>,
    fine: Vec<Complex64>,
}

impl<T> Dct<T>
where
    T: FftNum + bytemuck::Pod + Into<f64>,
    f64: AsPrimitive<T>,
{
    pub fn new(length: usize) -> Self {
        let turn = |frequency: usize| {
            let (sine, cosine) = libm::sincos(FRAC_PI_2 * frequency as f64 / length as f64);
            Complex64::new(cosine, -sine)
        };
        let packed = if length.is_multiple_of(2) { length / 2 } else { length };
        Self {
            length,
            scale: (2.0 / length as f64).sqrt(),
            fft: FftPlanner::new().plan_fft_forward(packed),
            coarse: (0..length).step_by(FINE).map(turn).collect(),
            fine: (0..FINE.min(length)).map(turn).collect(),
        }
    }

    pub fn length(&self) -> usize {
        self.length
    }

    fn is_packed(&self) -> bool {
        self.length.is_multiple_of(2)
    }

    #[inline(always)]
    pub fn row(&self, frequency: usize) -> Row<T> {
        let w = self.coarse[frequency / FINE] * self.fine[frequency % FINE];
        let half = w * (self.scale * if frequency == 0 { FRAC_1_SQRT_2 / 2.0 } else { 0.5 });
        let rounded = |factor: Complex64| Complex::new(factor.re.as_(), factor.im.as_());
        if !self.is_packed() {
            return Row { places: [frequency as u32; 2], factors: [rounded(half); 2] };
        }
        let size = self.length / 2;
        let place = if frequency < size { frequency } else { frequency - size };
        let opposite = if place == 0 { 0 } else { size - place };
        let turned = half * (w * w) * (w * w);
        let twist = Complex64::new(-turned.im, turned.re);
        Row {
            places: [place as u32, opposite as u32],
            factors: [rounded(half - twist), rounded((half + twist).conj())],
        }
    }

    pub fn coefficients(
        &self,
        signal: &[f64],
        rows: impl ExactSizeIterator<Item = Row<T>>,
    ) -> Vec<f64> {
        let mut v = vec![T::zero(); 2 * self.fft.len()];
        if self.is_packed() {
            let (evens, odds) = v.split_at_mut(self.length / 2);
            for ((even, odd), &[a, b]) in
                evens.iter_mut().zip(odds.iter_mut().rev()).zip(signal.as_chunks().0)
            {
                (*even, *odd) = (a.as_(), b.as_());
            }
        } else {
            signal
                .iter()
                .enumerate()
                .for_each(|(index, &value)| v[2 * self.place(index)] = value.as_());
        }
        self.fft.process(as_complex_mut(&mut v));
        let spectrum = as_complex(&v);
        let mut coefficients = Vec::with_capacity(rows.len());
        for Row { places: [first, second], factors } in rows {
            let sum =
                factors[0] * spectrum[first as usize] + factors[1] * spectrum[second as usize];
            coefficients.push(sum.re.into());
        }
        coefficients
    }

    /// The adjoint. It is worked out in conjugate, so that the same plan serves.
    pub fn signal(&self, coefficients: impl Iterator<Item = (Row<T>, f64)>) -> Vec<f64> {
        let mut v = vec![T::zero(); 2 * self.fft.len()];
        let spectrum = as_complex_mut(&mut v);
        for (Row { places, factors }, coefficient) in coefficients {
            for (place, factor) in places.into_iter().zip(factors) {
                spectrum[place as usize] = spectrum[place as usize] + factor * coefficient.as_();
            }
        }
        self.fft.process(spectrum);
        if !self.is_packed() {
            return (0..self.length).map(|index| v[2 * self.place(index)].into()).collect();
        }
        // Conjugating changes the sign of every second number of v.
        let half = self.length / 2;
        let (evens, odds) = (v[..half].as_chunks::<2>().0, v[half..].as_rchunks::<2>().1);
        let four =
            |(&[a, b], &[d, c]): (&[T; 2], &[T; 2])| [a.into(), -c.into(), -b.into(), d.into()];
        let mut signal =
            evens.iter().zip(odds.iter().rev()).map(four).collect::<Vec<_>>().into_flattened();
        if half % 2 == 1 {
            signal.extend([v[half - 1].into(), -v[half].into()]);
        }
        signal
    }

    /// Of a sample in v.
    fn place(&self, index: usize) -> usize {
        if index.is_multiple_of(2) { index / 2 } else { self.length - 1 - index / 2 }
    }
}
