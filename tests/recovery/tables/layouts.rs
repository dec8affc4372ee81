//! Headers, indices and ids, as the usual programs write them.

use super::{assert_refused, read, table};

#[test]
fn every_program_gives_the_same_variables() {
    for text in [
        "a,g,y\n0.5,u,1\n1.5,v,4\n2.5,u,2\n",
        ",a,g,y\n7,0.5,u,1\n3,1.5,v,4\n7,2.5,u,2\n",
        ",Unnamed: 0,a,g,y\n0,0,0.5,u,1\n1,1,1.5,v,4\n2,2,2.5,u,2\n",
        "\"\";\"a\";\"g\";\"y\"\n\"1\";0,5;\"u\";1\n\"2\";1,5;\"v\";4\n\"3\";2,5;\"u\";2\n",
        "\"a\" \"g\" \"y\"\n\"1\" 0.5 \"u\" 1\n\"2\" 1.5 \"v\" 4\n\"3\" 2.5 \"u\" 2\n",
        "\u{feff}Trial,,,,\r\n,,,,\r\n,a,g,y,\r\n,0.5,u,1,\r\n,1.5,v,4,\r\n,2.5,u,2,\r\n,,,,\r\n",
        "name\ta\tg\ty\nAnn Lee\t0.5\tu\t1\nBo\t1.5\tv\t4\nCy\t2.5\tu\t2\n",
        "id,a,g,y\n1,0.5,u,1\n2,1.5,v,4\n3,2.5,u,2\n",
        "a,g,PatientID,y\n0.5,u,907,1\n1.5,v,13,4\n2.5,u,55,2\n",
        "a,g,y\nkg,,cm\n0.5,u,1\n1.5,v,4\n2.5,u,2\n",
        "'a' 'g' 'y'\n0.5 u 1\n1.5 v 4\n2.5 u 2\n",
        "# a,g,y\n0.5,u,1\n1.5,v,4\n2.5,u,2\n",
    ] {
        let found = table(text, "").unwrap_or_else(|refusal| panic!("{text}: {refusal}"));
        assert_eq!(found.names, "a g=v", "{text}");
        assert_eq!(found.x, [[0.5, 0.0], [1.5, 1.0], [2.5, 0.0]], "{text}");
        assert_eq!(found.y, [1.0, 4.0, 2.0], "{text}");
    }
}

#[test]
fn a_count_of_the_rows_is_never_used_silently() {
    let text = "id,t,y\n1,1,5\n2,2,3\n3,3,9\n";
    let found = table(text, "").unwrap();
    assert_eq!(found.names, "t");
    assert!(found.notes.contains("ids: id.") && found.notes.contains("counts the rows: t."));
    assert_eq!(table(text, "columns=id").unwrap().names, "id");
    assert_eq!(table(text, "index=true").unwrap().names, "t");
    assert_eq!(table(",t,y\n4,1,5\n2,7,3\n", "index=false").unwrap().names, "0 t");
}

#[test]
fn names_are_made_distinct() {
    let found = table("a,a,a.1,,y,\n1,2,3,4,5,6\n6,5,4,3,2,1\n", "").unwrap();
    assert_eq!(found.names, "a a.2 a.1 3 5");
    assert_eq!(table("g,g=v,y\nu,2,3\nv,1,5\nu,7,1\n", "").unwrap().names, "g=v g=v.1");
}

#[test]
fn unnamed_columns_count_from_0() {
    for text in
        ["0.5,7,2\n1.5,3,4\n", "0,1,2\n0.5,7,2\n1.5,3,4\n", ",0,1,2\n0,0.5,7,2\n1,1.5,3,4\n"]
    {
        let found = read(&[("data", text.as_bytes())], "response=1").unwrap();
        assert_eq!((&*found.names, found.y), ("0 2", vec![7.0, 3.0]), "{text}");
    }
    assert_eq!(table("0,1,y\n0.5,7,2\n1.5,3,4\n", "").unwrap().y, [2.0, 4.0]);
    assert_refused(table("0.5,7,2\n1.5,3,4\n", ""), "are called 0 to 2");
}

#[test]
fn years_may_be_headings() {
    let text = "land,1990,1995,2000,2005\nPeru,3.9,3.3,2.9,2.7\nMali,7.2,7.1,6.9,6.8\n";
    let found = read(&[("data", text.as_bytes())], "response=2005").unwrap();
    assert_eq!((&*found.names, found.y), ("1990 1995 2000", vec![2.7, 6.8]));
}

#[test]
fn a_row_of_totals_is_refused() {
    assert_refused(table("who,a,y\nann,1,2\nbo,5,3\nTotal,6,5\n", ""), "Line 4 is called Total");
}

#[test]
fn ragged_and_empty_tables_are_refused() {
    assert_refused(table("a,b,y\n1,2,3\n4,5\n6,7,8\n", ""), "Line 3 has 2 cells");
    assert_refused(table("a,b,y\n1,2,3\n4,5,000,6\n6,7,8\n", ""), "Line 3 has 4 cells");
    assert_refused(table("a,b,y\n", ""), "no rows of data");
}
