//! The files that `regress` takes, and the options that pick from them.

use crate::catalogue::{Input, InputKind, ToolRequest};
use crate::parameter::{Domain, Parameter, Reason, Refusal};

pub const INPUTS: &[Input] = &[
    Input::required(
        "X",
        "The predictors, with a row for each observation: a table, or a dense or sparse matrix as .npy, .npz, .mat, Matrix Market or JSON.",
        InputKind::Frame,
    ),
    Input::required("y", "The response, with a value for each of X's rows.", InputKind::Series),
    Input::optional(
        "data",
        "In their place: one table such as CSV, with the option response, or a .mat or .npz file that holds X and y.",
        InputKind::FrameOrBundle,
    ),
];

pub const PARAMETERS: &[Parameter] = &[
    Parameter::new(
        "response",
        "The column of data to predict. Columns with no name are called 0, 1, 2, ….",
        Domain::Text,
    ),
    Parameter::new(
        "columns",
        "The columns to predict it from, with commas between. Left out, they are all the others.",
        Domain::Names,
    ),
    Parameter::new("exclude", "Columns to leave out, with commas between.", Domain::Names),
    Parameter::new(
        "missing",
        "Whether to refuse a missing value in a column that is used, or to drop its row.",
        Domain::Choice(&["refuse", "drop"]),
    ),
];

pub fn check(request: &ToolRequest) -> Result<(), Refusal> {
    let conflict = |name, detail| Err(Refusal::new(Reason::ConflictingParameters, name, detail));
    if request.settings.has("response") && request.uses("y") {
        let detail = "response names a column of data, but y is the response already. Leave response out, or send one table as data.";
        return conflict("response", detail);
    }
    if request.settings.has("columns") && request.settings.has("exclude") {
        return conflict(
            "exclude",
            "columns and exclude both pick the predictors. Use one of them.",
        );
    }
    Ok(())
}
