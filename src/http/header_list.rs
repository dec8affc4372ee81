//! Headers that are lists with parameters, as `a=1; b=2, c` (RFC 9110, section 5.6).

use axum::http::{HeaderMap, HeaderName};

/// A member of the list, or one of a member's parameters.
pub struct Pair {
    /// In lower case.
    pub name: String,
    /// Without its quotes, and empty if there is none.
    pub value: String,
}

pub struct Member {
    pub head: Pair,
    pub parameters: Vec<Pair>,
}

/// Of all the lines with this name, in order.
pub fn members(headers: &HeaderMap, name: HeaderName) -> Vec<Member> {
    let mut members = Vec::new();
    for line in headers.get_all(name) {
        let line = String::from_utf8_lossy(line.as_bytes());
        members.extend(split_outside_quotes(&line, ',').filter_map(|member| {
            let mut pairs = split_outside_quotes(member, ';').map(read_pair);
            Some(Member { head: pairs.next()?, parameters: pairs.collect() })
        }));
    }
    members
}

fn read_pair(text: &str) -> Pair {
    let (name, value) = text.split_once('=').unwrap_or((text, ""));
    let value = value.trim();
    let unquoted = value.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    Pair { name: name.trim().to_ascii_lowercase(), value: unquoted.unwrap_or(value).into() }
}

fn split_outside_quotes(text: &str, separator: char) -> impl Iterator<Item = &str> {
    let (mut is_quoted, mut is_escaped) = (false, false);
    text.split(move |character| {
        is_quoted ^= character == '"' && !is_escaped;
        is_escaped = is_quoted && character == '\\' && !is_escaped;
        character == separator && !is_quoted
    })
}
