//! A y of several columns beside a matrix, and the tables that only look like one.

use phaseline::parameter::Refusal;

use super::support::{assert_refused, inputs};

/// Beside a matrix with this many rows.
fn shape_of(y: &str, rows: usize, options: &str) -> Result<Vec<usize>, Refusal> {
    let a = "0.5,0.25,0.5\n".repeat(rows);
    let mut read = inputs("recover", &[("A", a.as_bytes()), ("y", y.as_bytes())], options)?;
    Ok(read.take_tensor("y").unwrap().shape)
}

#[test]
fn columns_are_told_from_labels() {
    for (y, rows, options, shape) in [
        ("0.5,1.5\n2.5,0.1\n0.3,4", 3, "", &[3, 2][..]),
        ("0,1\n0.5,1.5\n2.5,0.1\n0.3,4", 3, "", &[3, 2]),
        (",0,1\n0,0.5,1.5\n1,2.5,0.1\n2,0.3,4", 3, "", &[3, 2]),
        ("0,1,2\n0.5,1.5,1\n2.5,0.1,1\n0.3,4,1", 3, "", &[3, 3]),
        ("0,1,2,3\n0.5,1.5,1,2", 2, "", &[2, 4]),
        ("0,1,2,3\n0.5,1.5,1,2", 4, "", &[1, 4]),
        ("0,0.5\n1,0.1\n2,4.5", 3, "", &[3]),
        ("0,0+1i\n1,2+3i\n2,0+2i\n3,1+1i\n4,1+1i\n5,1+1i", 6, "", &[6]),
        ("7,0.5\n3,0.1\n9,4.5", 3, "index=false", &[3, 2]),
        ("7,0.5\n3,0.1\n9,4.5", 3, "index=true", &[3]),
        ("1,0.5,1\n2,0.1,1\n3,4.5,1\n4,1,1", 4, "index=true", &[4, 2]),
        ("0.1,0.5,1\n2,0.1,1\n3,4.5,1", 3, "index=true", &[3, 3]),
    ] {
        assert_eq!(shape_of(y, rows, options).unwrap(), shape, "{y:?} {options}");
    }
}

#[test]
fn decimal_commas_and_row_numbers_never_pass_for_a_column() {
    for (y, options, cause) in [
        ("1,5\n2,25", "", "could mark decimals"),
        ("4,5\n2,25\n7,75", "index=false", "could mark decimals"),
        ("4,5e-3\n−2,25\n+7,75", "", "could mark decimals"),
        ("4,5\n2\n7,75", "", "could mark decimals"),
        ("7,0.5\n3,0.1\n9,4.5", "", "Set index"),
        ("0,0.5\n1,0.1", "", "Set index"),
        ("1,0.5,1\n2,0.1,1\n3,4.5,1\n4,1,1", "", "Set index"),
    ] {
        assert_refused(shape_of(y, y.lines().count(), options), cause);
    }
}
