//! The tool `regress`: its fits against their conditions, its intervals against the truth, and odd data.

use phaseline::numerics::student::{critical_value, two_sided_tail};
use phaseline::{Call, Report};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rand_distr::StandardNormal;

use crate::support::inner;

struct Table {
    columns: Vec<Vec<f64>>,
    y: Vec<f64>,
}

impl Table {
    /// Neighbouring columns have this correlation. The truth is 1 for every seventh of the first 35.
    fn new([rows, columns]: [usize; 2], correlation: f64, seed: u64) -> Self {
        let random = &mut ChaCha8Rng::seed_from_u64(seed);
        let mut normals =
            || Vec::from_iter((0..rows).map(|_| random.sample::<f64, _>(StandardNormal)));
        let mut table = Self { columns: vec![normals()], y: normals() };
        for column in 1..columns {
            let mixed = |(last, new): (&f64, f64)| {
                correlation * last + (1.0 - correlation * correlation).sqrt() * new
            };
            table
                .columns
                .push(table.columns[column - 1].iter().zip(normals()).map(mixed).collect());
        }
        for (index, column) in table.columns.iter().enumerate() {
            table.y.iter_mut().zip(column).for_each(|(y, x)| *y += truth(index) * x);
        }
        table
    }

    fn call(&self, options: &str) -> Call {
        let shape = [self.y.len(), self.columns.len()];
        let x: Vec<_> =
            (0..shape[0] * shape[1]).map(|at| self.columns[at % shape[1]][at / shape[1]]).collect();
        let pairs = options.split_whitespace().filter_map(|word| word.split_once('='));
        pairs
            .fold(Call::new("regress"), |call, (name, value)| call.with(name, value))
            .matrix("X", shape, &x)
            .vector("y", &self.y)
    }

    fn fit(&self, options: &str) -> Report {
        self.call(options).run().unwrap_or_else(|error| panic!("{options}: {error}"))
    }
}

fn truth(column: usize) -> f64 {
    f64::from(column < 35 && column.is_multiple_of(7))
}

fn says(report: &Report, words: &str) -> bool {
    report.texts("notes").unwrap().iter().any(|note| note.contains(words))
}

#[test]
fn no_small_move_lowers_the_objective_of_any_loss_and_penalty() {
    type Cost = fn(f64) -> f64;
    let losses: [(&str, Cost); 3] = [
        ("squared", |r| r * r / 2.0),
        ("huber huber_delta=0.5", |r| if r <= 0.5 { r * r / 2.0 } else { r / 2.0 - 0.125 }),
        ("absolute", |r| r),
    ];
    let penalties: [(&str, Cost); 5] = [
        ("l1", |x| 0.1 * x),
        ("ridge", |x| 0.05 * x * x),
        ("elastic-net", |x| 0.05 * x + 0.025 * x * x),
        ("lp power=1.2", |x| 0.1 * x.powf(1.2)),
        ("mcp", |x| 0.1 * x.min(0.3) - x.min(0.3).powi(2) / 6.0),
    ];
    for shape in [[60, 8], [25, 40]] {
        let table = Table::new(shape, 0.6, 0);
        for ((loss, of_misfit), (penalty, of_size)) in
            losses.iter().flat_map(|loss| penalties.iter().map(move |penalty| (loss, penalty)))
        {
            let options =
                format!("loss={loss} penalty={penalty} lambda=0.1 standardize=false folds=2");
            let found = table.fit(&options);
            let objective = |beta: &[f64]| {
                let misfit = |row: usize| {
                    table.y[row]
                        - found.number("intercept").unwrap()
                        - inner(
                            &Vec::from_iter(table.columns.iter().map(|column| column[row])),
                            beta,
                        )
                };
                (0..shape[0]).map(|row| of_misfit(misfit(row).abs())).sum::<f64>() / shape[0] as f64
                    + beta.iter().map(|x| of_size(x.abs())).sum::<f64>()
            };
            let beta = found.numbers("coefficients").unwrap();
            assert_eq!(found.flag("converged"), Some(true), "{options}");
            assert!(
                (objective(beta) / found.number("objective").unwrap() - 1.0).abs() < 1e-12,
                "{options}"
            );
            for (column, by) in (0..shape[1]).flat_map(|column| [(column, 1e-5), (column, -1e-5)]) {
                let mut moved = beta.to_vec();
                moved[column] += by;
                assert!(objective(&moved) > objective(beta) - 1e-11, "{options}");
            }
        }
    }
}

#[test]
fn intervals_cover_the_truth_when_variables_outnumber_rows() {
    for correlation in [0.0, 0.5] {
        let mut counts = [[0.0; 2]; 2];
        for seed in 0..120 {
            let found =
                Table::new([80, 160], correlation, seed).fit("confidence=0.95 lambda=1 folds=2");
            let [low, high] = ["low", "high"].map(|name| found.numbers(name).unwrap());
            for column in 0..160 {
                let [all, covered] = &mut counts[truth(column) as usize];
                *all += 1.0;
                *covered += f64::from((low[column]..=high[column]).contains(&truth(column)));
            }
        }
        assert!(
            counts.iter().all(|[all, covered]| (0.92..=0.98).contains(&(covered / all))),
            "{counts:?}"
        );
    }
}

#[test]
fn intervals_hold_in_uneven_noise_and_for_a_level_of_two_rows() {
    let mut covered = [0.0; 2];
    for seed in 0..400 {
        let mut table = Table::new([120, 3], 0.0, seed);
        let (x, z) = (&table.columns[0], &table.columns[1]);
        table.y = (0..120)
            .map(|row| (table.y[row] - x[row]) * if row < 2 { 1.0 } else { z[row] })
            .collect();
        table.columns[2] = (0..120).map(|row| f64::from(row < 2)).collect();
        let found = table.fit("penalty=none confidence=0.95");
        let p_values = &found.numbers("p_value").unwrap()[1..];
        covered
            .iter_mut()
            .zip(p_values)
            .for_each(|(share, &p)| *share += f64::from(p > 0.05) / 400.0);
    }
    assert!(covered.iter().all(|share| (0.92..=0.98).contains(share)), "{covered:?}");
}

#[test]
fn where_intervals_cannot_be_trusted_there_are_none_and_a_note_says_why() {
    let mut exact = Table::new([40, 3], 0.0, 1);
    exact.y = exact.columns[0].clone();
    for (table, options, why) in [
        (Table::new([20, 50], 0.0, 1), "", "30 rows"),
        (Table::new([40, 3], 0.0, 1), "loss=huber", "loss=squared"),
        (exact, "", "exactly"),
    ] {
        let found = table.fit(&format!("confidence=0.95 {options}"));
        assert!(found.get("p_value").is_none() && says(&found, why), "{why}");
    }
}

#[test]
fn units_and_offsets_change_only_the_coefficients_units() {
    let table = Table::new([50, 10], 0.5, 2);
    let mut moved = Table::new([50, 10], 0.5, 2);
    moved.columns[0].iter_mut().for_each(|x| *x = 1e-9 * (*x + 1e4));
    moved.y.iter_mut().for_each(|y| *y = 1e6 * (*y - 1e3));
    for options in ["", "loss=huber", "penalty=ridge", "penalty=mcp"] {
        let [plain, other] = [&table, &moved].map(|table| table.fit(options));
        let [one, two] = [&plain, &other].map(|found| found.numbers("coefficients").unwrap()[0]);
        assert!((two / one / 1e15 - 1.0).abs() < 1e-6, "{options}");
    }
}

#[test]
fn constant_zero_and_repeated_columns_leave_the_others_as_they_were() {
    let plain = Table::new([50, 4], 0.3, 3);
    let mut odd = Table::new([50, 4], 0.3, 3);
    let twice = odd.columns[0].iter().map(|x| 5.0 - 2.0 * x).collect();
    odd.columns.extend([vec![0.1; 50], vec![0.0; 50], twice]);
    let [expected, found] = [&plain, &odd].map(|table| table.fit("confidence=0.95"));
    let beta = found.numbers("coefficients").unwrap();
    assert!(
        beta.iter()
            .zip(expected.numbers("coefficients").unwrap())
            .all(|(a, b)| (a - b).abs() < 1e-12)
    );
    assert_eq!(beta[4..], [0.0; 3]);
    let has_interval: Vec<_> =
        found.numbers("low").unwrap().iter().map(|low| low.is_finite()).collect();
    assert_eq!(has_interval, [false, true, true, true, false, false, false]);
    assert!(says(&found, "do not vary") && says(&found, "6 repeats 0"));

    let shared = odd.fit("penalty=ridge");
    let beta = shared.numbers("coefficients").unwrap();
    assert!((beta[0] + 2.0 * beta[6]).abs() < 1e-9 && beta[0] > 0.2);
    assert!(
        odd.call("penalty=none").run().unwrap_err().to_string().contains("6 is a combination of 0")
    );
}

#[test]
fn a_constant_response_and_two_rows_get_the_answer_or_the_way_to_it() {
    let mut flat = Table::new([12, 3], 0.0, 4);
    flat.y.fill(0.1);
    for options in
        ["", "loss=huber", "loss=absolute", "penalty=none", "penalty=lp", "confidence=0.9"]
    {
        let found = flat.fit(options);
        assert_eq!(
            (found.numbers("coefficients"), found.number("intercept")),
            (Some(&[0.0; 3][..]), Some(0.1))
        );
        assert!(
            found.number("r_squared").unwrap().is_nan() && found.flag("converged") == Some(true),
            "{options}"
        );
    }
    let two = Table { columns: vec![vec![0.0, 2.0]], y: vec![1.0, 7.0] };
    assert_eq!(two.call("").run().unwrap_err().parameter(), Some("lambda"));
    for (options, slope) in [("penalty=none", 3.0), ("lambda=1", 2.0)] {
        assert!((two.fit(options).numbers("coefficients").unwrap()[0] - slope).abs() < 1e-12);
    }
}

#[test]
fn the_path_goes_on_while_a_smaller_lambda_still_helps() {
    let mut table = Table::new([60, 90], 0.0, 5);
    table.y = table.columns[0].iter().zip(&table.columns[1]).map(|(a, b)| 1000.0 * a + b).collect();
    assert!((table.fit("").numbers("coefficients").unwrap()[1] - 1.0).abs() < 0.01);
}

#[test]
fn hubers_loss_finds_its_own_delta_and_is_not_moved_by_outliers() {
    let mut table = Table::new([200, 10], 0.0, 6);
    table.y.iter_mut().step_by(10).for_each(|y| *y += 1e6);
    let found = table.fit("loss=huber penalty=none");
    assert!((1.0..2.5).contains(&found.number("huber_delta").unwrap()));
    assert!(
        found.numbers("coefficients").unwrap().iter().enumerate().all(|(column, x)| (x - truth(
            column
        ))
        .abs()
            < 0.3)
    );
}

#[test]
fn hubers_delta_follows_the_noise_in_a_small_table_and_in_one_that_is_mostly_zeros() {
    let delta = |table: &Table| table.fit("loss=huber").number("huber_delta").unwrap();
    let mut small: Vec<_> = (0..21).map(|seed| delta(&Table::new([20, 3], 0.5, seed))).collect();
    small.sort_by(f64::total_cmp);
    assert!((small[10] / 1.345 - 1.0).abs() < 0.25, "{small:?}");
    let mut counts = Table::new([400, 3], 0.0, 0);
    counts.y.iter_mut().for_each(|y| *y = (*y - 0.7).max(0.0));
    assert!(delta(&counts) > 0.1);
}

#[test]
fn recover_sends_data_that_need_an_intercept_here() {
    for (column_mean, offset) in [(0.0, 5.0), (3.0, 5.0), (3.0, -30.0), (0.0, 0.0)] {
        let mut table = Table::new([200, 10], 0.0, 7);
        for (index, column) in table.columns.iter_mut().enumerate() {
            let shift = column_mean - column.iter().sum::<f64>() / 200.0;
            column.iter_mut().for_each(|x| *x += shift);
            table.y.iter_mut().for_each(|y| *y += truth(index) * shift + offset / 10.0);
        }
        let a: Vec<_> = (0..2000).map(|at| table.columns[at % 10][at / 10]).collect();
        let call = Call::new("recover").with("algorithm", "lasso").matrix("A", [200, 10], &a);
        let found = call.vector("y", &table.y).run().unwrap();
        let reason = found.text("verdict.reason").unwrap();
        assert_eq!(reason.contains("regress"), offset != 0.0, "{column_mean}, {offset}: {reason}");
    }
}

#[test]
fn students_tails_are_those_of_the_closed_forms() {
    for t in [1e-3, 0.7, 3.0, 1e4f64] {
        let cauchy = 2.0 / std::f64::consts::PI * t.recip().atan();
        let root = (2.0 + t * t).sqrt();
        assert!((two_sided_tail(t, 1.0) / cauchy - 1.0).abs() < 1e-12);
        assert!((two_sided_tail(t, 2.0) * root * (root + t) / 2.0 - 1.0).abs() < 1e-12);
    }
    assert!((critical_value(0.95, 1e7) - 1.959_964).abs() < 1e-6);
}
