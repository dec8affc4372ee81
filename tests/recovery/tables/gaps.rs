//! Missing values, and numbers that are too large.

use super::{apart, assert_refused, table};

#[test]
fn a_missing_value_is_refused_or_dropped() {
    for mark in ["", "NA", "nan", "?", "n/a", ".", "-", "#DIV/0!"] {
        let text = format!("a,y,b\n1,7,{mark}\n5,8,2\n3,9,4\n");
        assert_refused(table(&text, ""), "row 1 (line 2), in column b.");
        assert_refused(table(&text, ""), "set missing=drop");
        assert_eq!(table(&text, "exclude=b").unwrap().y, [7.0, 8.0, 9.0]);
        let found = table(&text, "missing=drop").unwrap();
        assert_eq!((found.x, found.y), (vec![vec![5.0, 2.0], vec![3.0, 4.0]], vec![8.0, 9.0]));
        assert!(found.notes.contains("1 of 3 rows was left out"));
    }
}

#[test]
fn levels_go_with_their_dropped_rows() {
    let found = table("g,y\na,\nb,1\nNA,2\nc,3\nb,4\n", "missing=drop").unwrap();
    assert_eq!((&*found.names, found.x.concat()), ("g=c", vec![0.0, 1.0, 0.0]));
    assert_refused(table("a,b,y\n1,,2\n3,,4\n", "missing=drop"), "leaves none. Column b");
}

#[test]
fn a_response_apart_may_have_gaps() {
    for y in ["y\n1.5\n\"\"\n3.5\n", "1.5\nNA\n3.5\n", ",y\n0,1.5\n1,\n2,3.5\n"] {
        assert_refused(apart("a\n7\n5\n6\n", y, ""), "y: It has a missing value at row 2");
        assert_eq!(apart("a\n7\n5\n6\n", y, "missing=drop").unwrap().x, [[7.0], [6.0]]);
    }
}

#[test]
fn sizes_are_checked_where_they_are_used() {
    let with = |cell: &str, options| table(&format!("a,b,y\n1,0,2\n3,{cell},4\n"), options);
    assert_refused(with("-Inf", "missing=drop"), "infinite value at row 2 (line 3), in column b");
    assert_refused(with("1e41", ""), "Rescale");
    assert_refused(with("1e-41", "columns=b"), "Rescale");
    assert_eq!(with("inf", "exclude=b").unwrap().names, "a");
}
