//! From checked data to a report: into the solver's terms, and back into the user's.

use serde_json::{Map, json};

use super::data::Data;
use crate::algorithms::Clock;
use crate::algorithms::basis::Basis;
use crate::algorithms::linear::{largest, norm, scale_rows, scaled};
use crate::algorithms::sensing::convex::{FOLDS, TOLERANCE};
use crate::algorithms::sensing::iterative::Learned;
use crate::algorithms::sensing::{
    Algorithm, Ending, Evidence, Failure, Method, Recovery, Status, System, Verdict, recover,
};
use crate::grid::Stop;
use crate::models::Halt;
use crate::tools::{Main, Report};

/// A measurement said to be exact gets this share of the largest variance.
const LEAST_VARIANCE: f64 = 1e-12;

pub fn solve(
    data: Data,
    mut method: Method,
    basis: &str,
    limit: usize,
    stop: &Stop,
) -> Result<Report, Halt> {
    let Data { a, mut y, noise, mut notes } = data;
    let mut a = a.into_matrix();
    let basis = match basis {
        "dct" => Some(Basis::cosine(a.ncols())),
        "haar" => Some(Basis::Haar(a.ncols())),
        _ => None,
    };
    if let Some(basis) = &basis {
        basis.absorb_into(&mut a);
    }
    let mut weights = vec![1.0; y.len()];
    if let Some(variances) = noise {
        let (mean, floor) =
            (variances.iter().sum::<f64>() / y.len() as f64, LEAST_VARIANCE * largest(&variances));
        method.knowledge.noise = Some(mean);
        if variances.iter().any(|&variance| variance != variances[0]) {
            weights =
                variances.iter().map(|variance| (mean / variance.max(floor)).sqrt()).collect();
            scale_rows(&mut a, &mut y, &weights);
            notes.push(
                "Each measurement was weighted by its noise. learned.noise is their mean variance."
                    .into(),
            );
        }
    }

    let (system, mut clock) = (System::new(a, y), Clock::new(stop, limit));
    let recovery = recover(&system, &method, &mut clock).map_err(explain_failure)?;
    let verdict = Verdict::new(&system, method.signs, &recovery);
    notes.extend(remarks(&method, &recovery, &verdict, limit));
    let residual: Vec<_> = system
        .residual(&recovery.x)
        .iter()
        .zip(weights)
        .map(|(misfit, weight)| misfit / weight)
        .collect();

    let Verdict { status, reason, alpha, rho, alpha_c, support, .. } = verdict;
    let status = match status {
        Status::Recovered => "recovered",
        Status::NotRecovered => "not_recovered",
        Status::Unknown => "unknown",
    };
    let mut fields = Map::new();
    let mut put = |name: &str, value| drop(fields.insert(name.into(), value));
    put(
        "verdict",
        json!({"status": status, "reason": reason, "alpha": alpha, "rho": rho, "alpha_c": alpha_c}),
    );
    put("residual_norm", json!(norm(&residual)));
    put("support_size", json!(support));
    let last = match recovery.evidence {
        Evidence::None => None,
        Evidence::Certificate(proof) => {
            if proof.lambda > 0.0 {
                put("lambda", json!(proof.lambda));
            }
            put("objective", json!(proof.objective));
            put("duality_gap", json!(proof.gap));
            put("infeasibility", json!(proof.infeasibility));
            Some((
                "dual",
                if proof.lambda > 0.0 { scaled(&proof.w, proof.lambda) } else { proof.w },
            ))
        }
        Evidence::Posterior {
            variance: variances,
            learned: Learned { rho, mean, variance, noise },
            ..
        } => {
            put("learned", json!({"rho": rho, "mean": mean, "variance": variance, "noise": noise}));
            Some((
                "variance",
                basis.as_ref().map(|basis| basis.spread(&variances)).unwrap_or(variances),
            ))
        }
    };
    let mut x = recovery.x.clone();
    if let Some(basis) = &basis {
        basis.synthesise(&mut x);
    }
    put("x", json!(x));
    for (name, values) in basis.map(|_| ("coefficients", recovery.x)).into_iter().chain(last) {
        put(name, json!(values));
    }
    Ok(Report {
        algorithm: method.algorithm.name(),
        converged: recovery.ending == Ending::Converged,
        iterations: clock.iterations,
        notes,
        headline: format!("{status}: {reason}"),
        fields,
        main: Main::Vector(x),
    })
}

fn explain_failure(failure: Failure) -> Halt {
    let cause = match failure {
        Failure::Stopped => return Halt::Stopped,
        Failure::Inconsistent(miss) => format!(
            "The system is inconsistent: no x has Ax = y, and the nearest misses by {miss:.1e} of ‖y‖"
        ),
        Failure::NeedsNegativeEntries => "The system is inconsistent: no x ≥ 0 has Ax = y".into(),
    };
    Halt::NoSolution(format!("{cause}. If y has noise, or was rounded, set algorithm to lasso."))
}

fn remarks(method: &Method, recovery: &Recovery, verdict: &Verdict, limit: usize) -> Vec<String> {
    let name = method.algorithm.name();
    let instead = if method.algorithm == Algorithm::BayesVamp {
        "lasso or basis-pursuit, which hold for any matrix"
    } else {
        "bayes-vamp, which holds for far more matrices"
    };
    let ending = match recovery.ending {
        Ending::Converged => None,
        Ending::OutOfIterations if method.algorithm.is_convex() => {
            Some(format!("{name} did not converge in {limit} iterations. Raise max_iterations."))
        }
        Ending::OutOfIterations => Some(format!(
            "{name} did not settle in {limit} iterations. Raise max_iterations, or use {instead}."
        )),
        Ending::Diverged => Some(format!("{name} diverged, so x is left at 0. Use {instead}.")),
        Ending::Unsuited => Some(format!(
            "{name} diverged from the signal or stalled: it assumes independent entries in A, and this A has a mean or correlated columns. Use {instead}."
        )),
        Ending::Stalled => Some(format!(
            "Rounding error kept the gap and the infeasibility from reaching {TOLERANCE:e}, as happens when A is nearly singular. Use lasso, with a larger lambda."
        )),
    };
    let choice = (method.algorithm == Algorithm::Lasso && method.lambda.is_none())
        .then(|| format!("lambda was chosen by cross-validation, in up to {FOLDS} folds."));
    let blind = (choice.is_some() && verdict.support == 0).then(|| {
        "Nothing predicted held-out measurements better than x = 0. That is always so if each entry is seen by one measurement alone, as when A is diagonal: then give lambda.".into()
    });
    let rounding = (verdict.negligible > 0).then(|| format!("support_size leaves out {} entries that are below 1e-5 of the largest, as rounding gives.", verdict.negligible));
    let noise = match (&recovery.evidence, method.knowledge.noise) {
        (Evidence::Posterior { learned, .. }, Some(given)) if recovery.ending == Ending::Converged && given > 0.0 && learned.noise > 2.0 * given => {
            Some("y fits worse than the given noise allows, so the noise was raised to learned.noise.".into())
        }
        _ => None,
    };
    [ending, choice, blind, rounding, noise].into_iter().flatten().collect()
}
