//! X and y apart, or in one file.

use phaseline::Call;

use super::{apart, assert_refused, read};

#[test]
fn x_and_y_need_not_be_saved_alike() {
    for x in [
        "0.5,2,1\n1.5,4,1\n2.5,3,0\n",
        "0,1,2\n0.5,2,1\n1.5,4,1\n2.5,3,0\n",
        "[[0.5,2,1],[1.5,4,1],[2.5,3,0]]",
    ] {
        for y in
            ["7.5\n8\n6\n", "7.5,8,6\n", "0\n7.5\n8\n6\n", "id,y\n1,7.5\n2,8\n3,6\n", "[7.5,8,6]"]
        {
            let found = apart(x, y, "exclude=1").unwrap_or_else(|error| panic!("{x}{y}{error}"));
            assert_eq!(found.x, [[0.5, 1.0], [1.5, 1.0], [2.5, 0.0]], "{x}{y}");
            assert_eq!((&*found.names, found.y), ("0 2", vec![7.5, 8.0, 6.0]), "{x}{y}");
        }
    }
    assert_eq!(apart("g,h\nu,p\nv,p\nu,q\n", "7\n8\n6\n", "").unwrap().names, "g=v h=q");
}

#[test]
fn x_and_y_must_fit() {
    assert_refused(apart("[[1,2,3],[4,5,6]]", "[1,2,3]", ""), "Transpose X");
    assert_refused(apart("[[1,2],[4,5]]", "[[1,2],[4,5]]", ""), "one row or one column");
    assert_refused(apart("[[1,2],[4,5]]", "[1,2]", "response=0"), "y is the response already");
    let reordered = apart("who,a\nann,1\nbo,5\ncy,2\n", "who,y\nbo,1\nann,5\ncy,3\n", "");
    assert_refused(reordered, "another order");
}

#[test]
fn a_sparse_x_stays_sparse() {
    let x = "%%MatrixMarket matrix coordinate real general\n3 3 3\n1 1 5\n2 2 6\n3 3 7\n";
    assert!(apart(x, "1\n4\n2\n", "").unwrap().is_sparse);
    let found = apart(x, "1\nNA\n2\n", "missing=drop exclude=0").unwrap();
    assert!(found.is_sparse);
    assert_eq!(found.x, [[0.0, 0.0], [0.0, 7.0]]);
}

#[test]
fn one_file_may_hold_both() {
    // MATLAB's version 4: five integers, the name, and the doubles by columns.
    let variable = |name: &[u8; 2], columns: i32, values: &[f64]| -> Vec<u8> {
        let header = [0, 2, columns, 0, 2].into_iter().flat_map(i32::to_le_bytes);
        header.chain(*name).chain(values.iter().flat_map(|value| value.to_le_bytes())).collect()
    };
    let file =
        [variable(b"X\0", 2, &[1.0, 2.0, 3.0, 4.0]), variable(b"y\0", 1, &[5.0, 6.0])].concat();
    let found = read(&[("data", &file)], "").unwrap();
    assert_eq!((found.x.concat(), found.y), (vec![1.0, 3.0, 2.0, 4.0], vec![5.0, 6.0]));
    assert_refused(read(&[("data", &file)], "response=z"), "the variable y, not z");
}

#[test]
fn a_call_is_checked_as_a_file_is() {
    let call = Call::new("regress").matrix("X", [2, 2], &[1.0, 2.0, 3.0, f64::NAN]);
    let error = call.vector("y", &[1.0, 2.0]).run().unwrap_err().to_string();
    assert!(error.contains("missing value at row 2 (counting from 1), in column 1"), "{error}");
}
