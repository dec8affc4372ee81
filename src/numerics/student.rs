//! Student's t distribution.
//!
//! With ν degrees of freedom and x = ν/(ν + t²), P(|T| > t) is the incomplete beta function Iₓ(ν/2, ½).

/// P(|T| > t).
pub fn two_sided_tail(t: f64, freedom: f64) -> f64 {
    let ratio = t * t / freedom;
    let [x, rest] = [1.0 / (1.0 + ratio), 1.0 / (1.0 + ratio.recip())];
    let (a, b) = (freedom / 2.0, 0.5);
    // The fraction converges quickly only below about the mean.
    if x < (a + 1.0) / (a + b + 2.0) {
        incomplete_beta([x, rest], a, b)
    } else {
        1.0 - incomplete_beta([rest, x], b, a)
    }
}

/// The t that |T| stays below with this chance.
pub fn critical_value(chance: f64, freedom: f64) -> f64 {
    let [mut low, mut high] = [1e-12f64, 1e12];
    for _ in 0..64 {
        let middle = (low * high).sqrt();
        *(if two_sided_tail(middle, freedom) > 1.0 - chance { &mut low } else { &mut high }) =
            middle;
    }
    high
}

/// From x and 1 − x, by its continued fraction (DLMF 8.17.22) in Lentz's form.
fn incomplete_beta([x, rest]: [f64; 2], a: f64, b: f64) -> f64 {
    let log_beta = libm::lgamma(a) + libm::lgamma(b) - libm::lgamma(a + b);
    let front = libm::exp(a * libm::log(x) + b * libm::log(rest) - log_beta) / a;
    let (mut fraction, mut upper, mut lower) = (1.0, 1.0, 0.0);
    for step in 1..10_000 {
        let m = f64::from(step / 2);
        let term = match step % 2 {
            0 => m * (b - m) * x / ((a + 2.0 * m - 1.0) * (a + 2.0 * m)),
            _ => -(a + m) * (a + b + m) * x / ((a + 2.0 * m) * (a + 2.0 * m + 1.0)),
        };
        (upper, lower) = (1.0 + term / upper, 1.0 / (1.0 + term * lower));
        fraction *= upper * lower;
        if (upper * lower - 1.0).abs() < 1e-15 {
            break;
        }
    }
    front / fraction
}
