//! What the response must be.

use super::Source;
use crate::data::{Content, Frame, Matrix};
use crate::parameter::{Reason, Refusal, excerpt};

/// y as one column, with a value for each of the table's rows.
pub fn beside(table: &Source, mut y: Source) -> Result<Source, Refusal> {
    let [rows, columns] = y.frame.numbers.shape();
    if rows == 1 && columns > 1 {
        (0..columns).try_for_each(|column| check(&y, column))?;
        let values = y.frame.numbers.to_vector().expect("one row");
        y.frame = Frame::unnamed(Matrix::column(&values));
    } else if columns > 1 {
        let detail = format!(
            "It is {rows} × {columns}, but a response is one row or one column. Fit each apart."
        );
        return Err(y.refuse(Reason::MismatchedShapes, &detail));
    }
    let (values, [rows, columns]) = (y.frame.rows(), table.frame.numbers.shape());
    if values != rows {
        let fix = match values {
            _ if values == columns => "Transpose X, so that each observation is a row.",
            _ if values < rows && !y.frame.lines.is_empty() => {
                "They must be as many. Blank lines are skipped, so write NA for a missing value."
            }
            _ => "They must be as many.",
        };
        let detail = format!("It has {values} values, but X has {rows} rows. {fix}");
        return Err(y.refuse(Reason::MismatchedShapes, &detail));
    }
    Ok(y)
}

pub fn check(source: &Source, column: usize) -> Result<(), Refusal> {
    let detail = match &source.frame.columns[column].content {
        Content::Flawed(detail) => detail.to_string(),
        Content::Text(text) => {
            let (row, code) = text
                .codes
                .iter()
                .enumerate()
                .find_map(|(row, code)| Some((row, (*code)?)))
                .unwrap_or_default();
            format!(
                "The response must be numbers, but it is text: \"{}\" at {}. This tool does not classify. Code two classes as 0 and 1, or choose another response.",
                excerpt(text.levels.get(code as usize).map_or("", |level| level)),
                source.place(row, column)
            )
        }
        _ => return Ok(()),
    };
    Err(source.refuse(Reason::InvalidValue, &detail))
}
