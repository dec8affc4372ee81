//! Columns with words in them.

use super::{assert_refused, generated, table};

#[test]
fn categories_become_indicators() {
    let text = "pain,ok,sex,y\nNone,TRUE,m,1\nMild,FALSE,f,2\nSevere,TRUE,f,3\nMild,TRUE,m,4\n";
    let found = table(text, "").unwrap();
    assert_eq!(found.names, "pain=None pain=Severe ok sex=m");
    assert_eq!(found.x[..3], [[1.0, 0.0, 1.0, 1.0], [0.0; 4], [0.0, 1.0, 1.0, 0.0]]);
    assert!(found.notes.contains("with Mild as the reference") && !found.is_sparse);
    let names = table(text, "intercept=false").unwrap().names;
    assert_eq!(names, "pain=Mild pain=None pain=Severe ok sex=m");
}

#[test]
fn many_levels_are_sparse() {
    let text = generated("town,a,y", 500, |row| format!("t{:02},{row}.5,1", row % 100));
    let found = table(&text, "").unwrap();
    let mut expected = vec![0.0; 100];
    (expected[6], expected[99]) = (1.0, 407.5);
    assert!(found.is_sparse);
    assert_eq!(found.x[407], expected);
}

#[test]
fn stray_words_are_refused_with_their_place() {
    for stray in ["<0.01", "12 kg", "$1,200", "5%", "high"] {
        let cell = |row| if row == 250 { format!("\"{stray}\"") } else { format!("{row}.5") };
        let text = generated("a,b,y", 300, |row| format!("0.1,{},2", cell(row)));
        assert_refused(
            table(&text, ""),
            &format!("\"{stray}\" at row 251 (line 252), in column b"),
        );
        assert_eq!(table(&text, "exclude=b").unwrap().names, "a");
    }
}

#[test]
fn amounts_are_categories_only_if_they_are_few() {
    let amounts = |count: usize| generated("b,y", 300, |row| format!("{} kg,2", row % count));
    assert_refused(table(&amounts(100), ""), "exclude=b");
    assert_eq!(table(&amounts(2), "").unwrap().names, "b=1 kg");
    let thousands = "a,b,y\n0.5,\"1,200\",1\n1.5,900,2\n";
    assert_refused(table(thousands, ""), "column b is unclear");
    assert_eq!(table(thousands, "exclude=b").unwrap().names, "a");
}

#[test]
fn names_and_dates_are_left_out() {
    let row = |row: usize| format!("0.5,2020-01-{:02},{}.2.2020,2", row % 28 + 1, row + 1);
    let text = generated("a,day,tag,y", 30, row);
    let found = table(&text, "").unwrap();
    assert_eq!(found.names, "a");
    assert!(found.notes.contains("hardly repeats: day and tag."));
    assert_refused(table(&text, "columns=a,day"), "28 different texts");
}

#[test]
fn a_text_response_is_refused() {
    assert_refused(table("a,y\n1,no\n2,yes\n5,no\n", ""), "it is text: \"no\" at row 1 (line 2)");
}
