//! Pictures of a regression, read back from their SVG.

use phaseline::data::Report;
use serde_json::{Value, json};

use crate::support::fit::{changed, fit, sent, text};

const BLUE: &str = "#0072b2";
const ORANGE: &str = "#d55e00";

struct Svg(String);

fn drawn(report: &Report, field: &str) -> Svg {
    Svg(text(report, &format!("format=svg fields={field}")))
}

fn between<'a>(text: &'a str, start: &'a str, end: &'a str) -> impl Iterator<Item = &'a str> {
    text.split(start).skip(1).map(move |rest| rest.split_once(end).unwrap().0)
}

fn points(data: &str) -> Vec<[f64; 2]> {
    let numbers = data.split(['M', 'L', 'Q', 'C', 'Z', ' ']).filter_map(|it| it.parse().ok());
    Vec::from_iter(numbers).as_chunks().0.into()
}

impl Svg {
    fn geometry(&self) -> Value {
        serde_json::from_str(between(&self.0, "<metadata>", "<").next().unwrap()).unwrap()
    }

    fn says(&self, wanted: &str) -> bool {
        let mut texts = between(&self.0, r#"<text fill-opacity="0">"#, "<");
        texts.any(|text| quick_xml::escape::unescape(text).unwrap() == wanted)
    }

    /// The value at a place along side 0 or 1.
    fn value(&self, side: usize, place: f64) -> f64 {
        let (geometry, number) = (self.geometry(), |value: &Value| value.as_f64().unwrap());
        let [start, length] = [side, side + 2].map(|at| number(&geometry["area"][at]));
        let share = (place * 1200.0 / 720.0 - start) / length;
        let (scale, share) = [(&geometry["x"], share), (&geometry["y"], 1.0 - share)][side];
        let [low, high] = ["low", "high"].map(|end| number(&scale[end]));
        if scale["log"] == true {
            low * (high / low).powf(share)
        } else {
            low + share * (high - low)
        }
    }

    /// Whether a stroke with this in its style joins just these values. NaN stands for any.
    fn joins(&self, style: &str, wanted: &[[f64; 2]]) -> bool {
        let is_near = |(point, wanted): (&[f64; 2], &[f64; 2])| {
            let miss = |side: usize| (self.value(side, point[side]) - wanted[side]).abs();
            (0..2).all(|side| wanted[side].is_nan() || miss(side) < 0.02)
        };
        let strokes =
            between(&self.0, r#"<path fill="none""#, "/>").filter(|it| it.contains(style));
        strokes
            .map(|stroke| points(between(stroke, " d=\"", "\"").next().unwrap()))
            .any(|points| points.len() == wanted.len() && points.iter().zip(wanted).all(is_near))
    }
}

fn three() -> Report {
    fit(&[("age", 3.0, 0.5), ("idle", 0.0, 1.0), ("bmi", -1.0, 4.0)])
}

#[test]
fn the_path_is_standardised_and_the_curve_has_its_bars_and_both_have_the_marks() {
    let [path, curve] = ["path", "cross_validation"].map(|field| drawn(&three(), field));
    assert!(path.joins(BLUE, &[[10.0, 0.0], [1.0, -4.0], [0.1, -8.0]]));
    assert!(path.joins(ORANGE, &[[10.0, 0.0], [1.0, 1.5], [0.1, 3.0]]));
    assert_eq!(path.geometry()["variables"], json!([2, 0]));
    assert!(path.says("bmi") && path.says("age") && !path.says("idle"));
    assert!(curve.joins(BLUE, &[[10.0, 9.0], [1.0, 4.0], [0.1, 6.0]]));
    assert!(curve.joins("stroke", &[[0.1, 4.0], [0.1, 8.0]]));
    for picture in [path, curve] {
        assert!(picture.joins("dasharray=\"7 4", &[[1.0, f64::NAN]; 2]));
        assert!(picture.joins("dasharray=\"1.8", &[[3.0, f64::NAN]; 2]));
        assert!(picture.says("lambda = 1") && picture.says("lambda_1se = 3"));
    }
}

#[test]
fn coefficients_are_drawn_largest_first_with_the_intervals_that_exist() {
    let plain = Svg(text(&three(), "format=svg"));
    assert_eq!(plain.geometry()["variables"], json!([2, 0, 1]));
    assert!(plain.joins(BLUE, &[[0.0, 2.0], [-4.0, 2.0]]) && !plain.0.contains(ORANGE));
    let last = |value: f64| Some(vec![f64::NAN, f64::NAN, value].into());
    let inferred =
        changed(&three(), [("debiased", last(-1.5)), ("low", last(-2.0)), ("high", last(-1.0))]);
    let picture = drawn(&inferred, "coefficients");
    assert!(picture.joins(ORANGE, &[[-8.0, f64::NAN], [-4.0, f64::NAN]]));
    assert!(!picture.0.contains("NaN"));
}

#[test]
fn of_many_variables_only_the_largest_are_drawn() {
    let names = Vec::from_iter((0..5000).map(|at| format!("v{at}")));
    let variables = names.iter().zip(1..).map(|(name, at)| (name.as_str(), f64::from(at), 1.0));
    let report = fit(&Vec::from_iter(variables));
    let [path, rows] = ["path", "coefficients"].map(|field| drawn(&report, field));
    assert!(path.says("v4992") && !path.says("v4991") && path.says("the largest 100 of 4992 more"));
    assert!(path.0.matches("<path fill=\"none\"").count() < 200);
    assert!(rows.says("v4980") && !rows.says("v4979"));
}

#[test]
fn names_stay_text_and_stay_in_the_picture() {
    let long = |middle: &str| format!("start{0}{middle}{0}end", "W".repeat(5000));
    let (first, second, unseen) = (long("1"), long("2"), "\u{200b}".repeat(100_000));
    let names =
        ["<b>&</text>", "x_{1}^{2}", "a\nb\0\u{1b}\u{ffff}", "身長", &first, &second, &unseen];
    let report = fit(&names.map(|name| (name, 1.0, 1.0)));
    for picture in ["path", "coefficients"].map(|field| drawn(&report, field)) {
        for name in ["<b>&</text>", "x_{1}^{2}", "a b���", "身長 [3]"] {
            assert!(picture.says(name), "{name}");
        }
        assert!(picture.0.contains(">startW") && picture.0.contains("Wend [5]<"));
        assert!(picture.0.len() < 200_000);
        for text in between(&picture.0, "matrix(1 0 0 1 ", "<text") {
            let left: f64 = text.split(' ').next().unwrap().parse().unwrap();
            let outline = points(between(text, " d=\"", "\"").next().unwrap());
            assert!(outline.iter().all(|[x, _]| (0.0..720.0).contains(&(left + x))));
        }
    }
}

#[test]
fn a_degenerate_result_is_drawn_or_refused_with_the_reason() {
    let unknown = changed(&three(), [("cross_validation.error", Some(vec![f64::NAN; 3].into()))]);
    let extreme = fit(&[("a", 1e308, 10.0), ("b", -4e299, 1.0), ("c", f64::NAN, 1.0)]);
    for report in [fit(&[("only", 0.0, 0.0)]), fit(&[]), unknown, extreme] {
        for field in ["coefficients", "path", "cross_validation"] {
            let picture = drawn(&report, field);
            assert!(!picture.0.contains("NaN") && !picture.0.contains("null,\"high"), "{field}");
        }
    }
    assert!(
        drawn(&fit(&[("only", 0.0, 1.0)]), "coefficients").0.contains("every coefficient is 0")
    );
    for (report, reason) in [
        (changed(&three(), [("path.coefficients", None)]), "too many coefficients"),
        (changed(&three(), [("path.coefficients", None), ("path.lambda", None)]), "With a penalty"),
        (changed(&three(), [("path.lambda", Some(vec![0.0; 3].into()))]), "above 0"),
    ] {
        let detail = sent(&report, "format=png fields=path").unwrap_err().to_string();
        assert!(detail.contains(reason), "{detail}");
    }
}
