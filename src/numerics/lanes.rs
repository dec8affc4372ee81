//! Arithmetic on several numbers at once, written without branches so that it vectorises.

use std::f64::consts::{LN_2, LOG2_E, SQRT_2};

pub const WIDTH: usize = 8;
pub type Lanes = [f64; WIDTH];

/// Adding this rounds to an integer, and leaves that integer in the low bits.
pub const ROUNDER: f64 = 6_755_399_441_055_744.0;

pub const INVERSE_FACTORIALS: [f64; 14] = {
    let (mut all, mut n) = ([1.0; 14], 1);
    while n < 14 {
        all[n] = all[n - 1] / n as f64;
        n += 1;
    }
    all
};

/// eˣ to about one ulp for x ≤ 700, and 0 below −700. Several times faster than `libm::exp`.
#[inline(always)]
pub fn exp(x: Lanes) -> Lanes {
    // ln 2 in two parts, the first with trailing zeros so that its multiples are exact.
    const LN_2_PARTS: [f64; 2] = [0.693_147_180_369_123_8, 1.908_214_929_270_587_7e-10];
    let rounded = x.map(|x| x * LOG2_E + ROUNDER);
    let rest: Lanes = std::array::from_fn(|lane| {
        let twos = rounded[lane] - ROUNDER;
        (x[lane] - twos * LN_2_PARTS[0]) - twos * LN_2_PARTS[1]
    });
    // Estrin's scheme, whose short chains keep the processor busy.
    let mut sums = [0.0; WIDTH];
    for (sum, r) in sums.iter_mut().zip(rest) {
        let (c, r2) = (INVERSE_FACTORIALS, r * r);
        let (pair, r4) = (|n: usize| c[n] + r * c[n + 1], r2 * r2);
        let high = (pair(6) + r2 * pair(8)) + r4 * (pair(10) + r2 * pair(12));
        *sum = 1.0 + (r + r2 * ((pair(2) + r2 * pair(4)) + r4 * high));
    }
    std::array::from_fn(|lane| {
        let scaled = sums[lane].to_bits().wrapping_add(rounded[lane].to_bits() << 52);
        if x[lane] < -700.0 { 0.0 } else { f64::from_bits(scaled) }
    })
}

/// ln x to a relative 1e-4, for a positive normal x. It is for first guesses.
#[inline(always)]
pub fn rough_log(x: f64) -> f64 {
    // With an integer in its low bits, this is larger by that integer.
    const TWO_TO_52: f64 = 4_503_599_627_370_496.0;
    let biased_twos = (x * SQRT_2).to_bits() >> 52;
    let twos = f64::from_bits(TWO_TO_52.to_bits() | biased_twos) - (TWO_TO_52 + 1023.0);
    let rest = x * f64::from_bits(2046u64.wrapping_sub(biased_twos) << 52);
    let z = (rest - 1.0) / (rest + 1.0);
    twos * LN_2 + z * (2.0 + z * z * (2.0 / 3.0 + 0.4 * z * z))
}
