//! The fields of a recovery's result.

use crate::algorithms::sensing::{Failure, Status};
use crate::catalogue::{Halt, Output, OutputKind};

pub const OUTPUTS: &[Output] = &[
    Output::new(
        "verdict.status",
        "recovered means that x is within about 10% of the signal, against its variation and not its mean.",
        OutputKind::Category(Status::NAMES),
    ),
    Output::new("verdict.reason", "Why.", OutputKind::Text),
    Output::number("verdict.alpha", "Independent measurements per unknown."),
    Output::number(
        "verdict.rho",
        "The share of the signal that seems not to be zero. Undefined for wavelets and total-variation.",
    ),
    Output::number("verdict.alpha_c", "The least α at which a random A recovers that ρ."),
    Output::number(
        "mse_estimated",
        "The estimated mean of |x̂ − x|², on the high side where y has noise that is not known.",
    ),
    Output::number("residual_norm", "‖y − Ax‖."),
    Output::integer("support_size", "How many entries of x, or of its coefficients, are not zero."),
    Output::number("lambda", "For lasso and total-variation: the λ that was used.").optional(),
    Output::number("objective", "For the convex methods: the value that was minimised.").optional(),
    Output::number(
        "duality_gap",
        "For them: how far that can be from the least, as a share of it.",
    )
    .optional(),
    Output::number("infeasibility", "For them: ‖y − Ax‖/‖y‖ in basis pursuit, and 0 in lasso.")
        .optional(),
    Output::number(
        "learned.rho",
        "For the Bayesian methods: the share of non-zeros, as learned or given.",
    )
    .optional(),
    Output::number("learned.mean", "For them: the mean of a non-zero entry.").optional(),
    Output::number("learned.variance", "For them: its variance.").optional(),
    Output::number("learned.noise", "For them: the variance of the noise.").optional(),
    Output::number("x", "The signal.").shaped(),
    Output::number("coefficients", "With a basis: the signal's coefficients in it.")
        .shaped()
        .optional(),
    Output::number("variance", "For the Bayesian methods: each entry's posterior variance.")
        .shaped()
        .optional(),
    Output::number("dual", "For the convex methods: the vector that proves the gap.")
        .shaped()
        .optional(),
    Output::number("back_projection", "For images: Aᴴy, the plain estimate to compare x with.")
        .shaped()
        .optional(),
    Output::flag("mask", "For images whose operator has one: where it measures.")
        .shaped()
        .optional(),
    Output::number("white", "If y was a PNG: the value that stands for white.").optional(),
    of_each_column(Output::new(
        "columns.status",
        "If y had several columns, which are then x's last axis: the verdict on each.",
        OutputKind::Category(Status::NAMES),
    )),
    of_each_column(Output::number("columns.mse_estimated", "Its estimated error.")),
    of_each_column(Output::flag("columns.converged", "Whether its solver converged.")),
    of_each_column(Output::integer("columns.iterations", "How many that took.")),
    of_each_column(Output::number("columns.residual_norm", "Its ‖y − Ax‖.")),
    of_each_column(Output::number("columns.lambda", "Its λ, if it has one.")),
];

const fn of_each_column(output: Output) -> Output {
    output.along(&["column"]).in_records().optional()
}

/// `column` is y's, if it has several.
pub fn explain_failure(failure: Failure, column: Option<usize>) -> Halt {
    let cause = match failure {
        Failure::Stopped => return Halt::Stopped,
        Failure::Inconsistent(miss) => {
            format!("no x has Ax = y, and the nearest misses by {miss:.1e} of ‖y‖")
        }
        Failure::NeedsNegativeEntries => "no x ≥ 0 has Ax = y".into(),
    };
    let place = column
        .map(|column| format!(" for column {column} of y, counting from 0"))
        .unwrap_or_default();
    Halt::NoSolution(format!(
        "The system is inconsistent{place}: {cause}. If y has noise, or was rounded, set algorithm to lasso. For a table of observations, use regress."
    ))
}
