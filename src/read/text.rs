//! Lines and numbers in text.

use std::borrow::Cow;

/// What spreadsheets, R and pandas write for a number that is not there.
const ABSENT: [&str; 11] =
    ["NA", "N/A", "NULL", "None", "<NA>", "#N/A", "#DIV/0!", "#VALUE!", "#NUM!", "#REF!", "#NAME?"];

/// UTF-8, or UTF-16 with its byte-order mark.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

fn numbered(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    (1..).zip(text.lines().flat_map(|line| line.split('\r')))
}

/// With their numbers, and without those that are blank.
pub fn all_lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    numbered(text).filter(|(_, line)| !line.trim_start().is_empty())
}

/// With their numbers, and without those that are blank or comments.
pub fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    all_lines(text).filter(|(_, line)| !is_comment(line.trim_start()))
}

/// The same, but with those that are nothing but tabs.
pub fn lines_with_tabs(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let is_blank = |line: &str| line.trim_start().is_empty() && !line.contains('\t');
    numbered(text).filter(move |(_, line)| !is_blank(line) && !is_comment(line.trim_start()))
}

fn is_comment(line: &str) -> bool {
    line.starts_with("```")
        || line.starts_with(['#', '%']) && !ABSENT.iter().any(|word| line.starts_with(word))
}

/// Also with a decimal comma, a typographic minus or Fortran's exponent, or in C's hexadecimal.
/// NaN for an absent one.
pub fn number(text: &str) -> Option<f64> {
    text.parse().ok().or_else(|| match text {
        "TRUE" | "True" | "true" => Some(1.0),
        "FALSE" | "False" | "false" => Some(0.0),
        _ if ABSENT.iter().any(|word| word.eq_ignore_ascii_case(text)) => Some(f64::NAN),
        _ if text.starts_with(char::is_alphabetic) => None,
        _ if text.contains('x') => hexf_parse::parse_hexf64(text, false).ok(),
        _ => text.replace(',', ".").replace('−', "-").replace(['D', 'd'], "e").parse().ok(),
    })
}

/// A real part, and an imaginary part if one was written.
pub type Value = (f64, Option<f64>);

/// A real number, or a complex one as Python, MATLAB, R and Julia write it.
#[inline]
pub fn value(text: &str) -> Option<Value> {
    number(text).map(|real| (real, None)).or_else(|| complex(text))
}

fn complex(text: &str) -> Option<Value> {
    let inside = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).unwrap_or(text);
    let inside = inside.trim_end();
    let sum = inside.strip_suffix(['i', 'j']).or_else(|| inside.strip_suffix("im"))?;
    let sum = sum.replace(' ', "").replace('−', "-").replace("+-", "-");
    let is_between = |&at: &usize| at > 0 && !sum[..at].ends_with(['e', 'E']);
    match sum.match_indices(['+', '-']).map(|(at, _)| at).find(is_between) {
        Some(at) => {
            let imaginary = &sum[at..];
            Some((number(&sum[..at])?, Some(number(imaginary.trim_start_matches('+'))?)))
        }
        // Nani is a name.
        None if sum.starts_with(char::is_alphabetic) && !matches!(text, "nanj" | "infj") => None,
        None => Some((0.0, Some(number(&sum)?))),
    }
}

pub fn is_number(text: &str) -> bool {
    value(text).is_some()
}

/// Anything that is neither empty nor a number, such as a name or a date.
pub fn is_word(text: &str) -> bool {
    !text.is_empty() && !is_number(text)
}

/// A word, or what could be either a name or an absent number, as NA is Namibia.
pub fn may_be_name(text: &str) -> bool {
    !text.is_empty() && value(text).is_none_or(|(real, _)| real.is_nan())
}

pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

pub fn is_fraction(text: &str) -> bool {
    value(text).is_some_and(|(real, _)| real.is_finite() && real.fract() != 0.0)
}

/// The words of a heading in lower case: `FromNodeId` and `from_node_id` are the same three.
pub fn words_of(heading: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut previous = ' ';
    for character in heading.chars() {
        let starts_word = previous.is_lowercase() && character.is_uppercase()
            || previous.is_alphabetic() && character.is_numeric();
        if starts_word {
            spaced.push(' ');
        }
        previous = character;
        spaced.extend(character.to_lowercase());
    }
    let words = spaced.split(|character: char| !character.is_alphanumeric());
    words.filter(|word| !word.is_empty()).map(String::from).collect()
}

/// As "1 edge was" or "2 edges were".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { " was" } else { "s were" })
}
