//! With rows to spare, the fit with no penalty is unbiased, and its intervals are Student's.
//!
//! Where the noise is larger in some rows than in others, those can be far too narrow, and no test
//! finds that reliably. Letting each row's own misfit stand for its noise (HC2, MacKinnon and White
//! 1985) mends it, but is erratic where a few rows decide a coefficient. So the wider of the two counts.

use super::Estimates;
use crate::algorithms::regression::standardised::{Dependent, Standardised};
use crate::grid::{Stop, Stopped};
use crate::numerics::vector::{add_scaled, dot, multiplied, square, sum};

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
    let of_row = |(misfit, leverage): (&f64, &f64)| {
        if *leverage < 1.0 - 1e-8 { misfit * misfit / (1.0 - leverage) } else { noise }
    };
    let own_noises: Vec<_> = misfits.iter().zip(&leverages).map(of_row).collect();

    let mut each = vec![[f64::NAN; 2]; design.penalised];
    for (place, &column) in
        kept.iter().enumerate().filter(|&(_, &column)| column < design.penalised)
    {
        stop.check()?;
        // The coefficient is this vector's product with y.
        let influence = image_of(&factor.solve(unit(place)));
        let squares = multiplied(&influence, &influence);
        each[column] =
            [beta[place], (noise * sum(&squares)).max(dot(&squares, &own_noises)).sqrt()];
    }
    for Dependent(_, others) in dependent {
        others.into_iter().for_each(|column| each[column] = [f64::NAN; 2]);
    }
    let method = "The intervals and p-values are those of least squares on all the variables, with the larger of the usual and the robust standard error.";
    Ok(Ok(Estimates { each, freedom, method }))
}
