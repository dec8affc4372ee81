//! Headers and indexes: what the rule finds, where it asks, and what the options settle.

use phaseline::data::Matrix;
use phaseline::parameter::Refusal;
use phaseline::read::table::{Row, Table};

use super::support::{assert_refused, case, inputs, rows_of};

fn matrix(text: impl AsRef<[u8]>, options: &str) -> Result<Vec<Vec<f64>>, Refusal> {
    Ok(rows_of(&mut inputs("factorize", &[("Y", text.as_ref())], options)?, "Y"))
}

fn system(a: &[u8], y: &[u8], options: &str) -> Result<(Vec<Vec<f64>>, Vec<f64>), Refusal> {
    let mut read = inputs("recover", &[("A", a), ("y", y)], options)?;
    Ok((rows_of(&mut read, "A"), read.take_tensor("y").unwrap().values))
}

#[test]
fn labels_from_pandas_and_r_are_left_out() {
    for (name, shape, first) in [
        ("named_index_A.csv", (6, 8), 0.13),
        ("r_filtered_unquoted.txt", (6, 8), 0.18),
        ("dates.csv", (6, 8), 0.13),
        ("r_dist.csv", (7, 7), 0.0),
    ] {
        let rows = matrix(case(name), "").unwrap();
        assert_eq!(((rows.len(), rows[0].len()), rows[0][0]), (shape, first), "{name}");
    }
    let (a, y) = system(&case("named_index_A.csv"), &case("named_index_y.csv"), "").unwrap();
    assert_eq!((y.len(), &y), (6, &a.iter().map(|row| row[2]).collect()));
    let (a, y) = system(&case("r_filtered_unquoted.txt"), &case("y6.npy"), "").unwrap();
    assert_eq!((a.len(), a[0].len(), y.len()), (6, 8, 6));
}

#[test]
fn where_the_rule_is_unsure_it_names_the_option_and_either_answer_is_obeyed() {
    let spectra = String::from_utf8(case("wavenumbers.csv")).unwrap();
    for (text, option, [with, without]) in [
        (&*spectra, "header", [(4, 4), (5, 4)]),
        ("name,2019,2020,2021,2022\na,1.5,2,3,1\nb,4,0.5,6,2", "header", [(2, 4), (3, 4)]),
        ("0,1,2\n4,5,7\n1,0,1", "header", [(2, 3), (3, 3)]),
        ("id,a,b\n7,0.5,0.1\n3,0.7,0.3", "index", [(2, 2), (2, 3)]),
        ("year,a\n2001,5\n2002,7\n2003,1\n2004,3", "index", [(4, 1), (4, 2)]),
        ("3,0.5\n8,0.7\n9,0.1\n14,0.3", "index", [(4, 1), (4, 2)]),
    ] {
        assert_refused(matrix(text, ""), &format!("Set {option} to true or false"));
        for (answer, shape) in [(true, with), (false, without)] {
            let rows = matrix(text, &format!("{option}={answer}")).unwrap();
            assert_eq!((rows.len(), rows[0].len()), shape, "{text:?} with {option}={answer}");
        }
    }
}

#[test]
fn a_matrix_and_its_vector_may_be_labelled_differently() {
    let expected =
        (vec![vec![1.5, 2.0, 3.0], vec![0.5, 5.0, 1.0], vec![2.0, 1.0, 4.0]], vec![0.0, 2.5, 1.0]);
    let matrices = [
        ("1.5,2,3\n0.5,5,1\n2,1,4", ""),
        ("0,1,2\n1.5,2,3\n0.5,5,1\n2,1,4", ""),
        ("40,10,20\n1.5,2,3\n0.5,5,1\n2,1,4", "header=true"),
        ("1.5,2,3\n0.5,5,1\n2,1,4", "header=false index=false"),
        ("9,40,10,20\n7,1.5,2,3\n3,0.5,5,1\n5,2,1,4", "header=true index=true"),
    ];
    let vectors = [
        "0\n2.5\n1",
        "0,2.5,1",
        "0\n0\n2.5\n1",
        "y\n0\n2.5\n1",
        ",0\n0,0\n1,2.5\n2,1",
        "g,y\na,0\nb,2.5\nc,1",
    ];
    for (a, options) in matrices {
        for y in vectors {
            assert_eq!(
                system(a.as_bytes(), y.as_bytes(), options).unwrap(),
                expected,
                "{a:?} and {y:?}"
            );
        }
    }
    let (a, _) = system(&case("wavenumbers.csv"), b"1\n2\n3\n4\n5", "").unwrap();
    assert_eq!(a.len(), 5);
}

#[test]
fn a_table_keeps_its_headings_and_its_text() {
    let text = "Trial 3\n\nname, \"dose, mg\", remark\nann, 5, \"two\nlines\"\n# left\nbob, 7,\n";
    let mut table = Table::open(text).unwrap();
    table.skip_titles();
    assert_eq!(table.guess_header(), Some(true));
    table.take_header();
    assert_eq!([0, 1, 2].map(|column| table.heading(column)), ["name", "dose, mg", "remark"]);
    let mut rows = Vec::new();
    let keep = |row: &Row| {
        rows.push(format!("{}: {}", row.line, row.cells().collect::<Vec<_>>().join("|")));
        Ok(())
    };
    table.read(keep).unwrap();
    assert_eq!(rows, ["4: ann|5|two\nlines", "7: bob|7"]);
}

#[test]
fn scipys_diagonals_make_a_sparse_matrix() {
    let mut read = inputs("factorize", &[("Y", &case("sparse_dia.npz"))], "").unwrap();
    let Some(Matrix::Sparse(sparse)) = read.take_matrix("Y") else { panic!("it is dense") };
    assert_eq!((sparse.shape(), sparse.values().len()), ([8, 8], 22));
    assert!(sparse.entries().all(|(row, column, _)| row.abs_diff(column) <= 1));
}

#[test]
fn rows_with_the_same_names_in_another_order_are_refused() {
    let a = b",u,v\ns1,0.5,1\ns2,1.5,2\ns10,2.5,3";
    assert_refused(system(a, b",y\ns1,0.1\ns10,0.3\ns2,0.2", ""), "s10 stands where that has s2");
    for y in [",y\ns1,0.1\ns2,0.2\ns10,0.3", ",y\n0,0.1\n1,0.2\n2,0.3"] {
        assert_eq!(system(a, y.as_bytes(), "").unwrap().1, [0.1, 0.2, 0.3]);
    }
}
