//! A regression's arrays, by the names of its variables.

use std::io::Cursor;

use phaseline::data::Report;
use serde_json::{Value, json};

use crate::support::fit::{changed, fit, sent, text};

fn plain() -> Report {
    fit(&[("=bmi", 5.5, 2.0), ("a,\"b\"", -1.0, 3.0)])
}

fn with_intervals() -> Report {
    let first = |value: f64| Some(vec![value, f64::NAN].into());
    let inferred =
        [("debiased", 6.0), ("stderr", 1.0), ("low", 4.0), ("high", 8.0), ("p_value", 0.25)];
    changed(&plain(), inferred.map(|(name, value)| (name, first(value))))
}

#[test]
fn json_has_the_names_as_keys_and_npz_as_an_array() {
    let json: Value = serde_json::from_str(&text(&with_intervals(), "format=json")).unwrap();
    assert_eq!(json["coefficients"], json!({"=bmi": 5.5, "a,\"b\"": -1.0}));
    assert_eq!(json["low"], json!({"=bmi": 4.0, "a,\"b\"": null}));
    assert_eq!(json["path"]["coefficients"]["=bmi"], json!([0.0, 5.5, 11.0]));
    assert_eq!(json["path"]["lambda"], json!([10.0, 1.0, 0.1]));
    assert_eq!(json.get("variable"), None);

    let npz = sent(&plain(), "format=npz fields=path.coefficients").unwrap();
    let mut archive = zip::ZipArchive::new(Cursor::new(npz)).unwrap();
    let names = npyz::NpyFile::new(archive.by_name("variable.npy").unwrap()).unwrap();
    assert_eq!(names.into_vec::<String>().unwrap(), ["=bmi", "a,\"b\""]);
}

#[test]
fn csv_is_the_table_of_coefficients_with_whatever_was_inferred() {
    let table = |header: &str, first: &str, second: &str| {
        format!("variable,{header}\n'=bmi,{first}\n\"a,\"\"b\"\"\",{second}\n")
    };
    assert_eq!(text(&plain(), "format=csv"), table("coefficient", "5.5", "-1.0"));
    assert_eq!(
        text(&with_intervals(), "format=csv"),
        table(
            "coefficient,debiased,stderr,low,high,p_value",
            "5.5,6.0,1.0,4.0,8.0,0.25",
            "-1.0,,,,,"
        )
    );
    assert_eq!(
        text(&with_intervals(), "format=csv fields=variable,scale,path.coefficients"),
        table("scale,step_0,step_1,step_2", "2.0,0.0,5.5,11.0", "3.0,-0.0,-1.0,-2.0")
    );
}

#[test]
fn arrays_longer_than_a_chunk_keep_their_rows_whole() {
    let names = Vec::from_iter((0..20_000).map(|at| format!("v{at}")));
    let variables = names.iter().zip(0..).map(|(name, at)| (name.as_str(), f64::from(at), 2.0));
    let report = fit(&Vec::from_iter(variables));
    let rows =
        Vec::from_iter((0..20_000).map(|at| format!(r#""v{at}":[0.0,{at}.0,{}.0]"#, 2 * at)));
    let json = format!("{{\"path\":{{\"coefficients\":{{{}}}}}}}\n", rows.join(","));
    assert!(text(&report, "fields=path.coefficients") == json);
    let csv = text(&report, "format=csv fields=coefficients,scale");
    assert!(csv.lines().skip(1).eq((0..20_000).map(|at| format!("v{at},{at}.0,2.0"))));
}

#[test]
fn what_has_no_place_in_a_format_is_refused() {
    for (words, advice) in [
        ("format=csv fields=coefficients,intercept", "several over the variables"),
        ("format=csv fields=coefficients,low", "no low"),
        ("format=npy fields=coefficients,scale", "coefficients or scale"),
        ("format=png fields=scale", "coefficients, path or cross_validation"),
        ("format=png fields=path.lambda", "Set fields to path,"),
        ("format=svg fields=path,cross_validation", "path or cross_validation"),
    ] {
        let detail = sent(&plain(), words).unwrap_err().to_string();
        assert!(detail.contains(advice), "{words}: {detail}");
    }
}
