//! With too few rows for least squares: the debiased LASSO, adjusted for its degrees of freedom
//! (Zhang and Zhang 2014; Bellec and Zhang 2022).
//!
//! Let r be the residual of a LASSO with k non-zeros, and z what the other columns leave of column x.
//!
//! ```text
//! estimate = β + n·zᵀr/((n − k)·zᵀx)        standard error = √n·‖r‖·‖z‖/((n − k)·zᵀx)
//! ```
//!
//! z comes from forward selection, which unlike a LASSO leaves no part of the columns that it takes.

use faer::Mat;

use super::Estimates;
use crate::algorithms::regression::analysis::chosen_step;
use crate::algorithms::regression::standardised::Standardised;
use crate::algorithms::regression::validation::{Folds, Validation};
use crate::data::Matrix;
use crate::denoiser::penalty::Penalty;
use crate::grid::{Stop, Stopped};
use crate::likelihood::Loss;
use crate::numerics::dense::product;
use crate::numerics::vector::{add_scaled, dot, norm, scaled, square};

/// The estimate is normal only as the rows grow many.
const LEAST_ROWS: usize = 30;
/// A column that needs more others to explain it than this share of the rows gets no interval.
const MOST_NEIGHBOURS: f64 = 0.2;
/// Nor does one of whose variance they leave less than this.
const COPY: f64 = 1e-8;
/// So many columns are explained in one pass over the others.
const BLOCK: usize = 96;

pub(super) fn estimates(
    data: &Standardised,
    seed: u64,
    stop: &Stop,
) -> Result<Result<Estimates, String>, Stopped> {
    let design = &data.design;
    let (Matrix::Dense(z), rows) = (&design.z, design.y.len()) else {
        unreachable!("made dense by the caller")
    };
    if rows < LEAST_ROWS {
        return Ok(Err(format!(
            "with about as many variables as rows or more, they need at least {LEAST_ROWS} rows"
        )));
    }
    let folds = &Folds::new(rows, 10, seed);
    let validation = Validation {
        design,
        folds,
        rows,
        loss: Loss::Squared,
        penalty: Penalty::new("l1", 1.0, 0.0),
        given: None,
    };
    let (steps, _) = validation.run(&stop.stage(0.0, 0.5))?;
    let best = chosen_step(&steps, &validation);
    // The adjustment divides by the rows that are left free, so the LASSO may use only half.
    let support = &steps[..=best]
        .iter()
        .rfind(|step| 2 * step.support.len() <= rows)
        .expect("the first step")
        .support;
    let mut beta = vec![0.0; design.columns()];
    support.iter().for_each(|&(column, value)| beta[column] = value);
    let misfits = design.operator().residual(&beta, &design.y);
    if square(&misfits) == 0.0 {
        return Ok(Err("the response does not vary".into()));
    }
    let (n, freedom) = (rows as f64, (rows - support.len()) as f64);

    let mut each = vec![[f64::NAN; 2]; design.penalised];
    let in_use: Vec<_> =
        (0..design.penalised).filter(|&column| data.divisors[column] > 0.0).collect();
    let lengths = design.operator().column_norms();
    for (done, block) in in_use.chunks(BLOCK).enumerate() {
        for (column, score) in scores(z, &lengths[..design.penalised], block, stop)? {
            let gain = n / (freedom * dot(&score, z.col_as_slice(column)));
            each[column] = [
                beta[column] + gain * dot(&score, &misfits),
                gain * norm(&misfits) * norm(&score) / n.sqrt(),
            ];
        }
        stop.advance_to(0.5 + 0.5 * (done * BLOCK) as f64 / in_use.len() as f64);
    }
    if 2 * each.iter().filter(|[estimate, _]| estimate.is_finite()).count() < in_use.len() {
        return Ok(Err("most variables are so nearly combinations of the others that their own effects cannot be told apart".into()));
    }
    let method = "The intervals and p-values are those of the debiased LASSO. They hold on average over new samples of rows, with equal noise. In one sample, a variable can stand in for others by chance.";
    Ok(Ok(Estimates { each, freedom, method }))
}

/// What is left of one column, and an orthonormal basis of those that were taken from it.
struct Score {
    column: usize,
    left: Vec<f64>,
    basis: Vec<Vec<f64>>,
}

/// For each column that has one. Others are taken out for as long as one goes with it beyond chance.
fn scores(
    z: &Mat<f64>,
    lengths: &[f64],
    block: &[usize],
    stop: &Stop,
) -> Result<Vec<(usize, Vec<f64>)>, Stopped> {
    let rows = z.nrows() as f64;
    // The largest of so many chance correlations passes this about once in ten.
    let by_chance = (1.0 - libm::pow(2.0 * lengths.len() as f64, -2.0 / rows)).sqrt();
    let mut open: Vec<_> = block
        .iter()
        .map(|&column| Score { column, left: z.col_as_slice(column).to_vec(), basis: Vec::new() })
        .collect();
    let mut done = Vec::new();
    while !open.is_empty() {
        stop.check()?;
        let correlations = product(
            z.transpose(),
            Mat::from_fn(z.nrows(), open.len(), |row, at| open[at].left[row]).as_ref(),
        );
        for (at, mut score) in std::mem::take(&mut open).into_iter().enumerate() {
            let others =
                (0..lengths.len()).filter(|&other| other != score.column && lengths[other] > 0.0);
            let closest = others
                .map(|other| (correlations[(other, at)].abs() / lengths[other], other))
                .max_by(|a, b| a.0.total_cmp(&b.0));
            let Some((_, other)) =
                closest.filter(|&(size, _)| size > by_chance * norm(&score.left))
            else {
                done.push((score.column, score.left));
                continue;
            };
            let mut new = z.col_as_slice(other).to_vec();
            for known in &score.basis {
                let along = dot(known, &new);
                add_scaled(&mut new, -along, known);
            }
            let new = scaled(&new, norm(&new).recip());
            let along = dot(&new, &score.left);
            add_scaled(&mut score.left, -along, &new);
            score.basis.push(new);
            if score.basis.len() as f64 <= MOST_NEIGHBOURS * rows
                && square(&score.left) > COPY * lengths[score.column].powi(2)
            {
                open.push(score);
            }
        }
    }
    Ok(done)
}
