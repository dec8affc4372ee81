//! A primal-dual interior-point method: Mehrotra's, with Gondzio's extra correctors.
//!
//! x is the difference of two non-negative halves, or one half if it is non-negative itself.
//! `parts` holds the halves end to end, and `slacks` the room in their constraints ±Aᵀw ≤ 1.
//! A step factors ADAᵀ + λI once, which is nearly all of its cost, and solves with it several times.

use faer::Mat;
use faer::traits::RealField;

use crate::denoiser::Signs;
use crate::grid::{Stop, Stopped};
use crate::numerics::blocked::{add_outer, each_column};
use crate::numerics::dense::Cholesky;
use crate::numerics::vector::{add_scaled, dot, largest, norm_1, scaled};
use crate::operator::Operator;

/// Rows can be used as they are while each adds this share of new variance.
pub const INDEPENDENT: f64 = 1e-7;
const CORRECTORS: usize = 4;
/// The most that a weight may exceed the M-th largest, or λ. A wider spread would drown the smaller
/// ones in rounding, as when y has been saved in single precision.
const SPREAD: f64 = 1e10;
/// Columns scaled at a time: they stay in the cache, and a stop is seen between them.
const PANEL: usize = 256;

/// Early steps form their matrix in single precision, at twice the speed, while its pivots and
/// the gap are above these. What that leaves of the constraints unmet, later steps make up.
const ROUGH_PIVOT: f64 = 1e-3;
const ROUGH_GAP: f64 = 1e-6;

pub struct Interior<'a> {
    a: &'a dyn Operator,
    y: &'a [f64],
    lambda: f64,
    parts: Vec<f64>,
    slacks: Vec<f64>,
    /// Of ±Aᵀw, for each part.
    bounds: Vec<f64>,
    pub w: Vec<f64>,
    /// Whether single precision will do for the next step's matrix.
    is_rough: bool,
    longest_column: f64,
}

struct Direction {
    parts: Vec<f64>,
    slacks: Vec<f64>,
    w: Vec<f64>,
}

/// One step's linear system.
struct Newton {
    weights: Vec<f64>,
    normal: Cholesky,
    primal_misfit: Vec<f64>,
    dual_misfit: Vec<f64>,
}

impl<'a> Interior<'a> {
    /// Starts beside the x of least 2-norm. `gram` is that of A's rows, with any ridge.
    pub fn new(
        a: &'a dyn Operator,
        y: &'a [f64],
        lambda: f64,
        signs: Signs,
        gram: Cholesky,
    ) -> Self {
        let x = a.apply_adjoint(&gram.solve(y.to_vec()));
        let margin = 0.3 * norm_1(&x) / x.len() as f64;
        let half = |sign: f64| x.iter().map(move |entry| (sign * entry).max(0.0) + margin);
        let parts: Vec<_> =
            [1.0, -1.0].into_iter().take(signs.count() as usize).flat_map(half).collect();
        Self {
            a,
            y,
            lambda,
            slacks: vec![1.0; parts.len()],
            bounds: vec![1.0; parts.len()],
            parts,
            w: vec![0.0; y.len()],
            is_rough: gram.least_pivot > ROUGH_PIVOT,
            longest_column: largest(&a.column_norms()),
        }
    }

    /// For the constraints ±(`offsets` + Aᵀw) ≤ 1.
    pub fn with_offsets(mut self, offsets: Vec<f64>) -> Self {
        let signed = offsets.iter().copied().chain(offsets.iter().map(|offset| -offset));
        self.bounds.iter_mut().zip(signed).for_each(|(bound, offset)| *bound -= offset);
        self
    }

    /// The first half plus `sign` times the second.
    fn fold(&self, halves: &[f64], sign: f64) -> Vec<f64> {
        let (first, second) = halves.split_at(self.a.columns());
        let mut folded = first.to_vec();
        folded.iter_mut().zip(second).for_each(|(sum, entry)| *sum += sign * entry);
        folded
    }

    /// ±Aᵀw, for each part.
    fn pressures(&self, w: &[f64]) -> Vec<f64> {
        let correlations = self.a.apply_adjoint(w);
        let opposite = correlations.iter().map(|correlation| -correlation);
        correlations.iter().copied().chain(opposite).take(self.parts.len()).collect()
    }

    pub fn x(&self) -> Vec<f64> {
        self.fold(&self.parts, -1.0)
    }

    /// The duality gap as a share of ‖x‖₁, once the constraints are met.
    pub fn gap(&self) -> f64 {
        dot(&self.parts, &self.slacks) / norm_1(&self.parts)
    }

    /// For each column, a figure that ends up far above 1 on the support and far below it elsewhere.
    pub fn indicators(&self) -> Vec<f64> {
        let typical = norm_1(&self.parts) / self.y.len() as f64;
        let ratios: Vec<_> = self
            .parts
            .iter()
            .zip(&self.slacks)
            .map(|(part, slack)| part / slack / typical)
            .collect();
        self.fold(&ratios, 1.0)
    }

    pub fn support(&self) -> Vec<usize> {
        let indicators = self.indicators();
        (0..indicators.len()).filter(|&index| indicators[index] > 1.0).collect()
    }

    /// No x has a smaller 1-norm than this, if λ is 0.
    pub fn lower_bound(&self) -> f64 {
        dot(self.y, &self.w) / self.pressures(&self.w).into_iter().fold(1.0, f64::max)
    }

    /// Returns how far it went, as a share of the full step.
    pub fn step(&mut self, stop: &Stop) -> Result<f64, Stopped> {
        let newton = self.linearise(stop)?;
        let products = self.products(None, [0.0; 2]);
        let mean = |products: &[f64]| norm_1(products) / products.len() as f64;

        let mut wanted: Vec<_> = products.iter().map(|product| -product).collect();
        let predictor = self.direction(&newton, &wanted);
        let reached = mean(&self.products(Some(&predictor), self.lengths(&predictor)));
        let shrinkage = reached / mean(&products);
        let centre = shrinkage * shrinkage * reached;
        for ((wanted, part), slack) in
            wanted.iter_mut().zip(&predictor.parts).zip(&predictor.slacks)
        {
            *wanted += centre - part * slack;
        }
        let mut direction = self.direction(&newton, &wanted);
        let mut lengths = self.lengths(&direction);

        for _ in 0..CORRECTORS {
            let hoped = lengths.map(|length| (1.2 * length + 0.3).min(1.0));
            for (wanted, product) in wanted.iter_mut().zip(self.products(Some(&direction), hoped)) {
                *wanted +=
                    (product.max(0.1 * centre).min(10.0 * centre) - product).max(-10.0 * centre);
            }
            let corrected = self.direction(&newton, &wanted);
            let longer = self.lengths(&corrected);
            if longer[0] + longer[1] < 1.01 * (lengths[0] + lengths[1]) {
                break;
            }
            (direction, lengths) = (corrected, longer);
        }

        let size = norm_1(&direction.parts) + norm_1(&direction.slacks) + norm_1(&direction.w);
        if !size.is_finite() {
            return Ok(0.0);
        }
        let [primal, dual] = lengths.map(|length| 0.995 * length);
        add_scaled(&mut self.parts, primal, &direction.parts);
        add_scaled(&mut self.slacks, dual, &direction.slacks);
        add_scaled(&mut self.w, dual, &direction.w);
        Ok(primal.max(dual))
    }

    fn linearise(&mut self, stop: &Stop) -> Result<Newton, Stopped> {
        let (rows, columns) = (self.a.rows(), self.a.columns());
        let mut weights: Vec<_> =
            self.parts.iter().zip(&self.slacks).map(|(part, slack)| part / slack).collect();
        let deciding = *self
            .fold(&weights, 1.0)
            .select_nth_unstable_by(columns.saturating_sub(rows), f64::total_cmp)
            .1;
        let cap = SPREAD
            * deciding
                .max(self.lambda / (self.longest_column * self.longest_column))
                .min(norm_1(&self.parts));
        weights.iter_mut().for_each(|weight| *weight /= 1.0 + *weight / cap);

        let roots: Vec<_> = self.fold(&weights, 1.0).into_iter().map(f64::sqrt).collect();
        let mut normal = if self.is_rough {
            // Scaled to at most 1, for single precision's range.
            let top = largest(&roots) * self.longest_column;
            let single =
                weighted_outer(self.a, &scaled(&roots, top.recip()), |entry| entry as f32, stop)?;
            Mat::from_fn(rows, rows, |row, column| top * top * f64::from(single[(row, column)]))
        } else {
            weighted_outer(self.a, &roots, |entry| entry, stop)?
        };
        (0..rows).for_each(|row| normal[(row, row)] += self.lambda);
        let normal = Cholesky::new(normal);
        if self.is_rough {
            self.is_rough = normal.least_pivot > ROUGH_PIVOT && self.gap() > ROUGH_GAP;
            if normal.least_pivot < ROUGH_PIVOT / 30.0 {
                return self.linearise(stop);
            }
        }

        let mut primal_misfit = self.a.residual(&self.x(), self.y);
        add_scaled(&mut primal_misfit, -self.lambda, &self.w);
        let room = self.pressures(&self.w).into_iter().zip(&self.slacks).zip(&self.bounds);
        let dual_misfit = room.map(|((pressure, slack), bound)| bound - pressure - slack).collect();
        Ok(Newton { weights, normal, primal_misfit, dual_misfit })
    }

    /// The direction that meets the constraints and changes each part × slack by `wanted`.
    fn direction(&self, newton: &Newton, wanted: &[f64]) -> Direction {
        let all = || 0..self.parts.len();
        let mut parts: Vec<_> = all()
            .map(|i| newton.weights[i] * (wanted[i] / self.parts[i] - newton.dual_misfit[i]))
            .collect();
        let mut right = newton.primal_misfit.clone();
        add_scaled(&mut right, -1.0, &self.a.apply(&self.fold(&parts, -1.0)));
        let w = newton.normal.solve(right);
        for ((part, weight), pressure) in
            parts.iter_mut().zip(&newton.weights).zip(self.pressures(&w))
        {
            *part += weight * pressure;
        }
        let slacks =
            all().map(|i| (wanted[i] - self.slacks[i] * parts[i]) / self.parts[i]).collect();
        Direction { parts, slacks, w }
    }

    /// The longest steps, up to 1, that keep the parts and the slacks non-negative.
    fn lengths(&self, direction: &Direction) -> [f64; 2] {
        let longest = |values: &[f64], changes: &[f64]| {
            values
                .iter()
                .zip(changes)
                .map(|(value, change)| -change / value)
                .fold(1.0, f64::max)
                .recip()
        };
        let [primal, dual] =
            [longest(&self.parts, &direction.parts), longest(&self.slacks, &direction.slacks)];
        // With λ, one equation holds both x and w, so they must move alike.
        if self.lambda > 0.0 { [primal.min(dual); 2] } else { [primal, dual] }
    }

    fn products(&self, direction: Option<&Direction>, [primal, dual]: [f64; 2]) -> Vec<f64> {
        let product = |i: usize| {
            let (part, slack) =
                direction.map_or((0.0, 0.0), |moved| (moved.parts[i], moved.slacks[i]));
            (self.parts[i] + primal * part) * (self.slacks[i] + dual * slack)
        };
        (0..self.parts.len()).map(product).collect()
    }
}

/// The lower triangle of AAᵀ.
pub fn row_gram(a: &dyn Operator, stop: &Stop) -> Result<Mat<f64>, Stopped> {
    weighted_outer(a, &vec![1.0; a.columns()], |entry| entry, stop)
}

/// The lower triangle of A·diag(roots)²·Aᵀ, in the precision that `round` gives.
fn weighted_outer<T: RealField + Copy>(
    a: &dyn Operator,
    roots: &[f64],
    round: impl Fn(f64) -> T + Sync,
    stop: &Stop,
) -> Result<Mat<T>, Stopped> {
    let mut sum = Mat::zeros(a.rows(), a.rows());
    let mut panel = Mat::zeros(a.rows(), PANEL.min(a.columns()));
    for (index, roots) in roots.chunks(PANEL).enumerate() {
        stop.check()?;
        each_column(panel.subcols_mut(0, roots.len()), |offset, entries| {
            let (column, root) = (a.column(index * PANEL + offset), roots[offset]);
            column.write_mapped(entries, |entry| round(root * entry));
        });
        add_outer(sum.as_mut(), round(1.0), panel.subcols(0, roots.len()));
    }
    Ok(sum)
}
