//! A number for each node of a graph: by name, or in the order of names that are numbers.

use std::collections::HashMap;

use super::builder::normalized;
use crate::parameter::{excerpt, with_decimal_point};
use crate::read::market::is_market;
use crate::read::spelling::Spelling;
use crate::read::table::{Row, Table, counts_from, is_column_of_decimals, listed};
use crate::read::text::{counted, decode, is_number, number, words_of};
use crate::read::{Options, Read, Wanted, invalid, is_binary, read_array, unreadable};

const FORM: &str = "Give two columns: a node's name, and then its field.";

pub fn read_fields(
    bytes: &[u8],
    names: &[Box<str>],
    options: Options,
    notes: &mut Vec<String>,
) -> Read<Vec<f64>> {
    let text = decode(bytes);
    let start = text.trim();
    if is_binary(start) || is_market(start) || start.starts_with('[') {
        return in_order(bytes, names, options);
    }
    if let Some(decimal) = with_decimal_point(start) {
        return Err(invalid(format!(
            "In {start}, the comma could mark decimals. Write {decimal} for that field on every node, or {} for one node and its field.",
            start.replace(',', " ")
        )));
    }
    let mut fields = Fields {
        places: names.iter().map(AsRef::as_ref).zip(0..).collect(),
        values: vec![None; names.len()],
    };
    if start.starts_with('{') {
        fields.read_json(start)?;
    } else {
        let table = Table::open(&text)?;
        let is_one_row =
            matches!(&table.sample[..], [row] if row.width() > 2 && row.cells().all(is_number));
        if table.width() == 1 || is_one_row || is_column_of_decimals(&text) {
            return in_order(bytes, names, options);
        }
        fields.read_table(table, options)?;
    }
    let missing = fields.values.iter().filter(|value| value.is_none()).count();
    if missing > 0 {
        notes.push(format!("{} given no field, and got 0.", counted(missing, "node")));
    }
    Ok(fields.values.into_iter().map(Option::unwrap_or_default).collect())
}

struct Fields<'a> {
    places: HashMap<&'a str, usize>,
    values: Vec<Option<f64>>,
}

impl Fields<'_> {
    fn node(&self, name: &str) -> Option<usize> {
        self.places.get(&*normalized(name)).copied()
    }

    /// `place` opens the message, if there is a mistake.
    fn set(&mut self, place: &str, name: &str, text: &str) -> Read<()> {
        let mistake = match (self.node(name), number(text).filter(|value| value.abs() <= 1e40)) {
            (None, _) => {
                "is not a node. To add a lone spin, put its name on a line of the graph".into()
            }
            (_, None) => format!("has \"{}\", which is not a finite number", excerpt(text)),
            (Some(node), _) if self.values[node].is_some() => "is given a field twice".into(),
            (Some(node), value) => {
                self.values[node] = value;
                return Ok(());
            }
        };
        Err(invalid(format!("{place}{} {mistake}.", excerpt(name))))
    }

    fn read_json(&mut self, object: &str) -> Read<()> {
        let members: serde_json::Map<_, _> = serde_json::from_str(object)
            .map_err(|error| unreadable(format!("Its JSON is not valid: {error}.")))?;
        members.iter().try_for_each(|(name, value)| self.set("", name, &value.to_string()))
    }

    fn read_table(&mut self, mut table: Table, options: Options) -> Read<()> {
        if self.node(table.sample[0].cell(0)).is_none() {
            table.skip_titles();
        }
        if self.has_header(&table, options.header) {
            table.take_header();
        }
        // In two columns, an index is the nodes' names.
        table.has_index =
            table.width() > 2 && (options.index == Some(true) || table.guess_index() == Some(true));
        let first = table.first_column();
        if self.is_swapped(&table) {
            return Err(invalid(format!(
                "Its columns are swapped: the nodes are in the second. {FORM}"
            )));
        }
        let mut spelling = Spelling::default();
        table.read(|row| {
            if row.width() > first + 2 {
                return Err(invalid(format!(
                    "Line {} has {} columns: {}. {FORM}",
                    row.line,
                    row.width(),
                    listed(row.cells())
                )));
            }
            spelling.see(row.line, row.cell(first + 1));
            self.set(&format!("On line {}, ", row.line), row.cell(first), row.cell(first + 1))
        })?;
        spelling.check().map(drop)
    }

    /// `header` may be meant for the graph alone, and the graph says which names are nodes.
    fn has_header(&self, table: &Table, given: Option<bool>) -> bool {
        let [top, rows @ ..] = &table.sample[..] else { return false };
        let is_repeated = rows.iter().any(|row| row.cell(0) == top.cell(0));
        let is_node = self.node(top.cell(0)).is_some();
        // pandas heads its columns with numbers from 0.
        let is_numbered = counts_from(0, top.cells()) && (is_repeated || !is_node);
        let is_series = top.width() == 2 && top.cell(1) == "0" && names_nodes(top.cell(0));
        let is_heading = given == Some(true) || table.guess_header() == Some(true) || is_series;
        !rows.is_empty() && (is_numbered || is_heading && !is_node)
    }

    fn is_swapped(&self, table: &Table) -> bool {
        let first = table.first_column();
        let fitting = |name: usize, value: usize| {
            let is_pair =
                |row: &&Row| self.node(row.cell(name)).is_some() && is_number(row.cell(value));
            table.sample.iter().filter(is_pair).count()
        };
        let rows = table.sample.len();
        let says_so = names_nodes(table.heading(first + 1)) && !names_nodes(table.heading(first));
        table.width() == first + 2
            && fitting(first + 1, first) == rows
            && (says_so || 2 * fitting(first, first + 1) < rows)
    }
}

fn names_nodes(heading: &str) -> bool {
    let known = ["node", "name", "id", "vertex", "spin", "site", "index"];
    words_of(heading).iter().any(|word| known.contains(&word.as_str()))
}

fn in_order(bytes: &[u8], names: &[Box<str>], options: Options) -> Read<Vec<f64>> {
    let array = read_array(bytes, "external_fields", Wanted::Vector, Options::default())?;
    let is_numbered = names.iter().all(|name| name.parse::<i64>().is_ok());
    let may_have_header = array.first_row.may_be_header(options.header == Some(true));
    let matrix = array.into_matrix()?;
    match matrix.to_vector().as_deref() {
        Some(&[for_all]) => Ok(vec![for_all; names.len()]),
        Some(values) if is_numbered && values.len() == names.len() => Ok(values.to_vec()),
        Some([_, values @ ..]) if is_numbered && values.len() == names.len() && may_have_header => {
            Ok(values.to_vec())
        }
        _ => Err(invalid(format!(
            "It is {}, for {} nodes. Give lines of a name and its field or, if the names are whole numbers, one field for each in their order.",
            matrix.shape_text(),
            names.len()
        ))),
    }
}
