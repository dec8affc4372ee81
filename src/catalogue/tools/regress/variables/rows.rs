//! The rows that are used: those with a value in every column that is.

use super::Source;
use crate::catalogue::inputs::{LEAST, MOST};
use crate::data::{Content, Frame, Text};
use crate::parameter::{Reason, Refusal, numeral};

pub struct Rows {
    /// Each of the table's rows' place among those that are kept.
    places: Vec<Option<u32>>,
    pub count: usize,
}

pub fn complete<'a>(
    used: impl Iterator<Item = (&'a Source, usize)>,
    may_drop: bool,
    notes: &mut Vec<String>,
) -> Result<Rows, Refusal> {
    let mut used = used.peekable();
    let all = used.peek().map_or(0, |(source, _)| source.frame.rows());
    let mut has_gap = vec![false; all];
    // For each column with gaps: the first one's row, and their number.
    let mut gaps = Vec::new();
    for (source, column) in used {
        let (mut first, mut count) = (all, 0);
        each_gap(&source.frame, column, |row| {
            (has_gap[row], first, count) = (true, first.min(row), count + 1);
        });
        gaps.extend((count > 0).then_some((first, count, source, column)));
    }
    let mut next = 0..;
    let places = has_gap.iter().map(|&has_gap| if has_gap { None } else { next.next() }).collect();
    let rows = Rows { places, count: next.start as usize };
    let (Some(&(row, _, source, column)), Some(&(_, most, worst_source, worst))) =
        (gaps.iter().min_by_key(|gap| gap.0), gaps.iter().max_by_key(|gap| gap.1))
    else {
        return Ok(rows);
    };
    let dropped = all - rows.count;
    let worst = format!(
        "Column {} of {} lacks the most: {most}.",
        worst_source.name(worst),
        worst_source.input
    );
    let place = source.place(row, column);
    let detail = match may_drop {
        false if rows.count > 0 && 10 * most > all => format!(
            "It has a missing value at {place}. {worst} Fill them in, exclude such columns, or set missing=drop to leave out the rows that have one: {dropped} of {all}."
        ),
        false if rows.count > 0 => format!(
            "It has a missing value at {place}. Fill it in, or set missing=drop to leave out the rows that have one: {dropped} of {all}."
        ),
        _ if rows.count == 0 => format!(
            "It has a missing value at {place}, and one in every other row, so missing=drop leaves none. {worst} Fill in or exclude such columns."
        ),
        _ => {
            let were = if dropped == 1 { "was" } else { "were" };
            notes.push(format!(
                "{dropped} of {all} rows {were} left out for missing values. {worst}"
            ));
            return Ok(rows);
        }
    };
    Err(source.refuse(Reason::InvalidValue, &detail))
}

fn each_gap(frame: &Frame, column: usize, mut each: impl FnMut(usize)) {
    match &frame.columns[column].content {
        Content::Text(text) => {
            (0..frame.rows()).filter(|&row| text.codes[row].is_none()).for_each(each)
        }
        _ => frame.each_number(column, |row, value| {
            if value.is_nan() {
                each(row);
            }
        }),
    }
}

impl Rows {
    pub fn are_all(&self) -> bool {
        self.count == self.places.len()
    }

    /// The table's rows that are kept.
    pub fn kept(&self) -> impl Iterator<Item = usize> {
        (0..self.places.len()).filter(|&row| self.places[row].is_some())
    }

    /// As the frame's, for the rows that are kept, with their new places.
    pub fn each_number(&self, frame: &Frame, column: usize, mut each: impl FnMut(usize, f64)) {
        frame.each_number(column, |row, value| {
            if let Some(place) = self.places[row] {
                each(place as usize, value);
            }
        });
    }

    /// The level of each row that is kept.
    pub fn codes(&self, text: &Text) -> impl Iterator<Item = u32> {
        self.kept().filter_map(|row| text.codes[row])
    }

    /// The largest number must be of a size whose powers do not overflow.
    pub fn check_sizes(&self, source: &Source, columns: &[usize]) -> Result<(), Refusal> {
        let (mut top, mut place) = (0.0, (0, 0));
        let is_numeric =
            |&&column: &&usize| !matches!(source.frame.columns[column].content, Content::Text(_));
        for &column in columns.iter().filter(is_numeric) {
            source.frame.each_number(column, |row, value| {
                if value.abs() > top && self.places[row].is_some() {
                    (top, place) = (value.abs(), (row, column));
                }
            });
        }
        if top == 0.0 || (LEAST..=MOST).contains(&top) {
            return Ok(());
        }
        let place = source.place(place.0, place.1);
        if top.is_infinite() {
            let detail = format!(
                "It has an infinite value at {place}. Correct it, or write NA and set missing=drop."
            );
            return Err(source.refuse(Reason::InvalidValue, &detail));
        }
        let detail = format!(
            "Its largest entry is {} in size, at {place}. Rescale it to between 1e-40 and 1e40.",
            numeral(top)
        );
        Err(source.refuse(Reason::OutOfRange, &detail))
    }
}
