//! From a user's table, or X and y, to the predictors and the response.

mod choice;
mod declaration;
mod design;
mod response;
mod rows;
mod terms;

pub use declaration::{INPUTS, PARAMETERS, check};

use crate::catalogue::Inputs;
use crate::data::{Frame, Matrix, make_distinct};
use crate::parameter::{Reason, Refusal, Setting, Settings, excerpt, list};

/// Every number is finite.
pub struct Variables {
    pub x: Matrix,
    pub y: Vec<f64>,
    /// One for each of x's columns, and distinct.
    pub names: Vec<Box<str>>,
}

/// A frame, and the input that it came as.
struct Source {
    input: &'static str,
    frame: Frame,
}

impl Source {
    fn take(input: &'static str, inputs: &mut Inputs) -> Option<Self> {
        inputs.take_frame(input).map(|frame| Self { input, frame })
    }

    fn name(&self, column: usize) -> String {
        excerpt(&self.frame.columns[column].name)
    }

    /// The first few, for a message.
    fn names(&self, columns: impl ExactSizeIterator<Item = usize>) -> String {
        const MOST: usize = 20;
        let more = columns.len().saturating_sub(MOST);
        let mut names: Vec<_> = columns.take(MOST).map(|column| self.name(column)).collect();
        names.extend((more > 0).then(|| format!("{more} more")));
        list(&names.iter().map(String::as_str).collect::<Vec<_>>(), "and")
    }

    /// As "row 2 (line 3), in column age".
    fn place(&self, row: usize, column: usize) -> String {
        let line = self.frame.lines.get(row).map(|line| format!(" (line {line})"));
        let counting = line.unwrap_or(" (counting from 1)".into());
        format!("row {}{counting}, in column {}", row + 1, self.name(column))
    }

    /// `sentence` is about "it".
    fn about(&self, sentence: &str) -> String {
        format!("{}: {sentence}", self.input)
    }

    fn refuse(&self, reason: Reason, sentence: &str) -> Refusal {
        Refusal::new(reason, self.input, self.about(sentence))
    }
}

pub fn read(settings: &Settings, inputs: &mut Inputs) -> Result<Variables, Refusal> {
    let table = Source::take("data", inputs).or_else(|| Source::take("X", inputs));
    let table = table.expect("one of the forms");
    let apart = Source::take("y", inputs).map(|y| response::beside(&table, y)).transpose()?;
    let response = match &apart {
        Some(y) => (y, 0),
        None => (&table, choice::response(&table, settings)?),
    };
    response::check(response.0, response.1)?;

    let notes = &mut inputs.notes;
    let columns = choice::predictors(&table, apart.is_none().then_some(response.1), settings)?;
    let columns = terms::usable(&table, columns, settings.has("columns"), notes)?;
    let used = columns.iter().map(|&column| (&table, column)).chain([response]);
    let rows = rows::complete(used, settings.choice("missing") == Some("drop"), notes)?;
    rows.check_sizes(&table, &columns)?;
    rows.check_sizes(response.0, &[response.1])?;

    let mut y = vec![0.0; rows.count];
    rows.each_number(&response.0.frame, response.1, |row, value| y[row] = value);
    let has_intercept = settings.setting("intercept") != Some(&Setting::Flag(false));
    let terms = terms::of(&table, &columns, &rows, has_intercept, notes)?;
    let mut names = terms::names(&table.frame, &terms);
    make_distinct(&mut names);
    Ok(Variables { x: design::matrix(table.frame, &terms, &rows), y, names })
}
