//! The fields of a regression's result.

use crate::catalogue::{Output, VARIABLE};

pub const DRAWN: &[&str] = &["coefficients", "path", "cross_validation"];

pub const OUTPUTS: &[Output] = &[
    VARIABLE,
    by_variable("coefficients", "Each variable's coefficient, in the data's units.")
        .labelled("coefficient")
        .in_table(),
    Output::number("intercept", "The prediction where every variable is 0. It is not penalised."),
    Output::number("lambda", "The λ of these coefficients, as given or as cross-validation chose.")
        .optional(),
    Output::number(
        "lambda_1se",
        "With cross-validation: the largest λ whose error is within one standard error of the least.",
    )
    .optional(),
    Output::number(
        "r_squared",
        "R² on rows that were held out, against predicting the mean. It can be negative, or undefined.",
    ),
    Output::integer("observations", "How many rows were used."),
    Output::integer("support_size", "How many coefficients are not zero."),
    Output::number("objective", "The value that was minimised: the mean loss plus the penalty."),
    Output::number("duality_gap", "For convex fits: how far that can be from the least, as a share of it.")
        .optional(),
    Output::number("huber_delta", "For Huber's loss: the residual at which it turns linear.")
        .optional(),
    by_variable(
        "scale",
        "Each variable's standard deviation. A coefficient times this is standardised.",
    ),
    inferred("debiased", "With confidence: the coefficient, less the bias that the penalty causes."),
    inferred("stderr", "With confidence: the standard error of the debiased coefficient."),
    inferred("low", "With confidence: the lower end of its interval."),
    inferred("high", "With confidence: the upper end of its interval."),
    inferred("p_value", "With confidence: the two-sided p-value against a coefficient of 0."),
    by_step(Output::number("path.lambda", "With a penalty: the values of λ that were fitted, largest first.")),
    by_step(Output::number("path.intercept", "The intercept at each.")),
    by_step(Output::integer("path.support_size", "How many coefficients are not zero at each.")),
    Output::number("path.coefficients", "Each variable's coefficient at each, unless too many.")
        .along(&["variable", "step"])
        .labelled("step")
        .optional(),
    by_step(Output::number(
        "cross_validation.lambda",
        "With cross-validation: the values of λ that it tried, largest first.",
    )),
    by_step(Output::number(
        "cross_validation.error",
        "The mean loss on rows that were held out: squared error, Huber's loss or absolute error.",
    )),
    by_step(Output::number("cross_validation.stderr", "Its standard error over the folds.")),
];

const fn by_variable(name: &'static str, meaning: &'static str) -> Output {
    Output::number(name, meaning).along(&["variable"])
}

const fn inferred(name: &'static str, meaning: &'static str) -> Output {
    by_variable(name, meaning).optional().in_table()
}

const fn by_step(output: Output) -> Output {
    output.along(&["step"]).optional()
}
