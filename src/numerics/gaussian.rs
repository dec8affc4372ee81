//! Partial moments of a standard normal z, cut at x ≥ 0.
//!
//! The textbook forms cancel: φ − xH and (1+x²)H − xφ for large x, 1 − 2H and
//! 1 − 2H − 2xφ for small x. Here each moment has full relative accuracy on its
//! own. A continued fraction and a series give exact values; Taylor polynomials
//! around those values give all six moments for the price of one `erfc`.

use std::array::from_fn;
use std::sync::LazyLock;

/// φ(0) = 1/√(2π).
pub const PEAK_DENSITY: f64 = 0.398_942_280_401_432_7;

const NODES_PER_UNIT: f64 = 64.0;
const TABLE_END: f64 = 8.0;
/// Half a node spacing from x = 8, the first term left out is 4e-17 of the sum.
const TERMS: usize = 9;

#[derive(Clone, Copy, Debug, Default)]
pub struct Moments {
    /// φ(x).
    pub density: f64,
    /// H(x) = P(z > x).
    pub tail: f64,
    /// L(x) = E (z − x)₊ = φ − xH.
    pub excess: f64,
    /// g(x) = E (z − x)₊² = (1+x²)H − xφ.
    pub excess_squared: f64,
    /// E(x) = P(|z| < x) = 1 − 2H.
    pub inside: f64,
    /// P(x) = E[z²; |z| < x] = 1 − 2H − 2xφ.
    pub inside_squared: f64,
}

/// The Taylor coefficients of the six moments, side by side so that they vectorise.
type Polynomials = [[f64; 6]; TERMS];

static TABLE: LazyLock<Vec<Polynomials>> = LazyLock::new(|| {
    (0..=(TABLE_END * NODES_PER_UNIT) as u32)
        .map(|node| expand_around(f64::from(node) / NODES_PER_UNIT))
        .collect()
});

impl Moments {
    #[inline(always)]
    pub fn at(x: f64) -> Self {
        if !(0.0..TABLE_END).contains(&x) {
            return Self::summed(x);
        }
        let node = (x * NODES_PER_UNIT + 0.5) as u32;
        let h = x - f64::from(node) / NODES_PER_UNIT;
        let coefficients = &TABLE[node as usize];
        let mut sums = coefficients[TERMS - 1];
        for term in coefficients[..TERMS - 1].iter().rev() {
            for (sum, coefficient) in sums.iter_mut().zip(term) {
                *sum = *sum * h + coefficient;
            }
        }
        let [density, tail, excess, excess_squared, inside, inside_squared] = sums;
        Self { density, tail, excess, excess_squared, inside, inside_squared }
    }

    /// The moments at any x. Below 0 the last two are those of |x|.
    #[inline]
    pub fn at_signed(x: f64) -> Self {
        let at = Self::at(x.abs());
        if x >= 0.0 {
            return at;
        }
        let excess_squared = 1.0 + x * x - at.excess_squared;
        Self { tail: 1.0 - at.tail, excess: at.excess - x, excess_squared, ..at }
    }

    /// The moments from sums whose terms are all positive. Slow below x ≈ 4.
    #[cold]
    fn summed(x: f64) -> Self {
        let density = PEAK_DENSITY * libm::exp(-0.5 * x * x);
        if density == 0.0 {
            return Self { inside: 1.0, inside_squared: 1.0, ..Self::default() };
        }
        let (tail, excess, excess_squared);
        if x < 0.25 {
            tail = 0.5 - density * (x + inside_series(x));
            excess = density - x * tail;
            excess_squared = tail - x * excess;
        } else {
            let [first, second, third] = tail_ratios(x);
            tail = density * first;
            excess = tail * second;
            excess_squared = 2.0 * excess * third;
        }
        let inside_squared = if x < 2.0 {
            2.0 * density * inside_series(x)
        } else {
            1.0 - 2.0 * (tail + x * density)
        };
        let inside = inside_squared + 2.0 * x * density;
        Self { density, tail, excess, excess_squared, inside, inside_squared }
    }
}

/// H/φ and L/φ at x ≥ 0, which outlast the underflow of φ.
pub fn mills_ratios(x: f64) -> (f64, f64) {
    if x < TABLE_END {
        let at = Moments::at(x);
        return (at.tail / at.density, at.excess / at.density);
    }
    let [first, second, _] = tail_ratios(x);
    (first, first * second)
}

/// E[yᵏ; |y| < half] for k = 0, 1, 2, where y is normal with variance 1 and a mean ≥ 0.
pub fn window_moments(mean: f64, half: f64) -> [f64; 3] {
    if half * (mean + half) > 0.5 {
        let (near, far) = (Moments::at_signed(mean - half), Moments::at(mean + half));
        let mass = near.tail - far.tail;
        let first = mean * mass + far.density - near.density;
        return [mass, first, mean * first + mass - half * (near.density + far.density)];
    }
    // A narrow window makes those differences cancel, so the density's Taylor series is integrated.
    let (mut before, mut term) = (0.0, 2.0 * half * Moments::at(mean).density);
    let mut sums = [0.0; 3];
    for n in (0..26).map(f64::from) {
        if n % 2.0 == 0.0 {
            sums[0] += term / (n + 1.0);
            sums[2] += term / (n + 3.0);
        } else {
            sums[1] += term / (n + 2.0);
        }
        (before, term) = (term, half * (mean * term - half * before) / (n + 1.0));
        if before.abs() + term.abs() <= 1e-17 * sums[1] {
            break;
        }
    }
    [sums[0], half * sums[1], half * half * sums[2]]
}

/// x³/3 + x⁵/15 + x⁷/105 + …, which is P(x)/2φ(x). Thirty terms suffice for x < 2.
fn inside_series(x: f64) -> f64 {
    x * (1..=30).rev().fold(0.0, |rest, n| (1.0 + rest) * x * x / f64::from(2 * n + 1))
}

/// r₀, r₁, r₂, where rₙ = Iₙ/Iₙ₋₁, Iₙ = E (z − x)₊ⁿ/n! and I₋₁ = φ.
///
/// The recurrence rₙ = 1/(x + (n+1)rₙ₊₁) is stable downwards, and forgets a
/// start at depth N like exp(−2x√N).
fn tail_ratios(x: f64) -> [f64; 3] {
    let depth = (400.0 / (x * x)) as u32 + 16;
    (1..=depth)
        .rev()
        .fold([0.0; 3], |[next, after, _], n| [1.0 / (x + f64::from(n) * next), next, after])
}

/// Every moment is an integral of φ, whose coefficients follow from φ′ = −xφ.
fn expand_around(x: f64) -> Polynomials {
    let at = Moments::summed(x);
    let mut density = [0.0; TERMS];
    density[0] = at.density;
    density[1] = -x * at.density;
    for k in 2..TERMS {
        density[k] = -(x * density[k - 1] + density[k - 2]) / k as f64;
    }
    let times_x = |f: [f64; TERMS]| from_fn(|k| x * f[k] + if k > 0 { f[k - 1] } else { 0.0 });
    let integral = |value: f64, factor: f64, f: [f64; TERMS]| -> [f64; TERMS] {
        from_fn(|k| if k == 0 { value } else { factor * f[k - 1] / k as f64 })
    };
    let tail = integral(at.tail, -1.0, density);
    let excess = integral(at.excess, -1.0, tail);
    let excess_squared = integral(at.excess_squared, -2.0, excess);
    let inside = integral(at.inside, 2.0, density);
    let inside_squared = integral(at.inside_squared, 2.0, times_x(times_x(density)));
    let series = [density, tail, excess, excess_squared, inside, inside_squared];
    from_fn(|k| series.map(|coefficients| coefficients[k]))
}
