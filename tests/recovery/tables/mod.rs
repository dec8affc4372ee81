//! A statistician's table, as `regress` gets it.

mod arrays;
mod gaps;
mod layouts;
mod text;

use phaseline::catalogue::{find_tool, variables};
use phaseline::data::Matrix;
use phaseline::parameter::Refusal;
use phaseline::parse::{Pairs, read_tool_request};

use crate::files::support::{assert_refused, inputs};

struct Found {
    /// With spaces between.
    names: String,
    x: Vec<Vec<f64>>,
    y: Vec<f64>,
    is_sparse: bool,
    notes: String,
}

fn read(files: &[(&'static str, &[u8])], options: &str) -> Result<Found, Refusal> {
    let mut inputs = inputs("regress", files, options)?;
    let pairs = Pairs::from_words(options.split_whitespace())?;
    let given = files.iter().map(|file| file.0).collect();
    let request = read_tool_request(find_tool("regress").unwrap(), pairs, given)?;
    let variables::Variables { x, y, names } = variables::read(&request.settings, &mut inputs)?;
    let is_sparse = matches!(x, Matrix::Sparse(_));
    let x = x.into_dense().row_iter().map(|row| row.iter().copied().collect()).collect();
    Ok(Found { names: names.join(" "), x, y, is_sparse, notes: inputs.notes.join(" ") })
}

/// With y as the response.
fn table(text: &str, options: &str) -> Result<Found, Refusal> {
    read(&[("data", text.as_bytes())], &format!("response=y {options}"))
}

fn apart(x: &str, y: &str, options: &str) -> Result<Found, Refusal> {
    read(&[("X", x.as_bytes()), ("y", y.as_bytes())], options)
}

fn generated(header: &str, rows: usize, row: impl Fn(usize) -> String) -> String {
    [header.into()].into_iter().chain((0..rows).map(row)).collect::<Vec<_>>().join("\n")
}

#[test]
fn columns_are_picked_by_name() {
    let text = "age,y,\"w,kg\",w\n5,1,7,2\n3,2,9,4\n";
    assert_eq!(table(text, "columns=w,age").unwrap().x, [[5.0, 2.0], [3.0, 4.0]]);
    assert_eq!(table(text, "columns=w,kg").unwrap().x, [[7.0], [9.0]]);
    assert_eq!(table(text, "exclude=age,w,kg").unwrap().names, "w");
    assert_refused(
        table(text, "exclude=agee"),
        "Did you mean age? The columns are age, y, w,kg and w.",
    );
    assert_refused(table(text, "columns=age,y"), "y is the response");
    assert_refused(table(text, "columns=age exclude=w"), "Use one of them");
    assert_refused(table(text, "exclude=age,w,w,kg"), "No column is left");
    assert_refused(read(&[("data", text.as_bytes())], ""), "predict. The columns are age, y");
}

#[test]
fn a_list_of_columns_may_be_long() {
    let names: Vec<_> = (0..900).map(|column| format!("gene{column}")).collect();
    let text = generated(&format!("y,{}", names.join(",")), 2, |_| ["0.5"; 901].join(","));
    assert_eq!(table(&text, &format!("exclude={}", names[1..].join(","))).unwrap().names, "gene0");
}
