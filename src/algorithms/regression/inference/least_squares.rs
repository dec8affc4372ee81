//! With rows to spare, the fit with no penalty is unbiased, and its intervals are Student's.
//!
//! Where the noise is larger in some rows than in others, those can be far too narrow. If a test
//! finds that, each row's own misfit stands for its noise (HC3, MacKinnon and White 1985).

use super::Estimates;
use crate::algorithms::regression::standardised::{Dependent, Standardised};
use crate::grid::{Stop, Stopped};
use crate::numerics::student::critical_value;
use crate::numerics::vector::{add_scaled, dot, multiplied, square, sum};

/// The chance that even noise is taken for uneven, over all coefficients.
const FALSE_ALARM: f64 = 0.05;
const EXACT_FIT: f64 = 1e-24;

pub(super) fn estimates(
    data: &Standardised,
    stop: &Stop,
) -> Result<Result<Estimates, String>, Stopped> {
    let design = &data.design;
    let (factor, kept, dependent) = data.factor();
    let rows = design.y.len();
    let image_of = |weights: &[f64]| {
        let mut image = vec![0.0; rows];
        kept.iter()
            .zip(weights)
            .for_each(|(&column, &weight)| design.add_to(&mut image, weight, column));
        image
    };
    // Normal equations square the condition number, and a second solve wins digits back.
    let (mut beta, mut misfits) = (vec![0.0; kept.len()], design.y.clone());
    for _ in 0..2 {
        let step = factor.solve(kept.iter().map(|&column| design.dot(column, &misfits)).collect());
        add_scaled(&mut misfits, -1.0, &image_of(&step));
        add_scaled(&mut beta, 1.0, &step);
    }
    if square(&misfits) <= EXACT_FIT * square(&design.y) {
        return Ok(Err(
            "the variables fit the response exactly, so there is no noise to measure".into()
        ));
    }
    let unit = |place: usize| Vec::from_iter((0..kept.len()).map(|at| f64::from(at == place)));
    let mut leverages = vec![0.0; rows];
    for place in 0..kept.len() {
        stop.check()?;
        let orthonormal = image_of(&factor.backward(unit(place)));
        add_scaled(&mut leverages, 1.0, &multiplied(&orthonormal, &orthonormal));
    }
    let freedom = (rows - kept.len()) as f64;
    let noise = square(&misfits) / freedom;
    // A row that is fitted exactly says nothing of its own noise.
    let own = |power: i32| {
        let of_row = |(misfit, leverage): (&f64, &f64)| {
            if *leverage < 1.0 - 1e-8 {
                misfit * misfit / (1.0 - leverage).powi(power)
            } else {
                noise
            }
        };
        misfits.iter().zip(&leverages).map(of_row).collect::<Vec<_>>()
    };
    let (unbiased, inflated) = (own(1), own(2));
    let usual = sum(&unbiased) / rows as f64;
    let excess: Vec<_> = unbiased.iter().map(|own| own - usual).collect();

    let mut found = vec![[f64::NAN; 3]; design.penalised];
    let mut unevenness = 0f64;
    for (place, &column) in
        kept.iter().enumerate().filter(|&(_, &column)| column < design.penalised)
    {
        stop.check()?;
        // The coefficient is this vector's product with y. White's test asks whether the noise goes with its squares.
        let influence = image_of(&factor.solve(unit(place)));
        let mut squares = multiplied(&influence, &influence);
        let total = sum(&squares);
        found[column] = [beta[place], (noise * total).sqrt(), dot(&squares, &inflated).sqrt()];
        squares.iter_mut().for_each(|square| *square -= total / rows as f64);
        let scatter = (square(&squares) * square(&excess) / rows as f64).sqrt();
        unevenness = unevenness.max(dot(&squares, &excess) / (scatter + 1e-9 * noise * total));
    }
    for Dependent(_, others) in dependent {
        others.into_iter().for_each(|column| found[column] = [f64::NAN; 3]);
    }
    let is_uneven =
        unevenness > critical_value(1.0 - 2.0 * FALSE_ALARM / kept.len().max(1) as f64, freedom);
    let method = match is_uneven {
        false => "The intervals and p-values are those of least squares on all the variables.",
        true => {
            "The intervals and p-values are those of least squares on all the variables, with robust (HC3) standard errors, since the noise is larger in some rows than in others."
        }
    };
    let each = found.into_iter().map(|own| [own[0], own[1 + usize::from(is_uneven)]]).collect();
    Ok(Ok(Estimates { each, freedom, method }))
}
