//! What solvers ask of penalties and losses, against their values by brute force.

use phaseline::denoiser::penalty::Penalty;
use phaseline::likelihood::{Likelihood, Loss};

fn penalties() -> impl Iterator<Item = Penalty> {
    Penalty::NAMES.iter().flat_map(|&name| {
        let shapes = match name {
            "elastic-net" => &[0.0, 0.3, 1.0][..],
            "lp" => &[1.0, 1.01, 1.3, 1.5, 2.0],
            _ => &[3.0],
        };
        shapes.iter().map(move |&shape| Penalty::new(name, 0.7, shape))
    })
}

fn least(function: impl Fn(f64) -> f64) -> f64 {
    (-8000..=8000).map(|step| function(f64::from(step) / 1000.0)).fold(f64::INFINITY, f64::min)
}

#[test]
fn the_proximal_map_is_the_global_minimum_even_where_it_jumps() {
    for penalty in penalties() {
        for t in [0.1, 1.9, 2.0, 3.0, 3.5, 9.0] {
            for r in [-5.0, -2.4, 0.0, 0.5, 1.5, 2.05, 2.2, 2.7, 3.8, 4.3] {
                let cost = |x: f64| (x - r).powi(2) / (2.0 * t) + penalty.value(x);
                assert!(cost(penalty.prox(r, t)) <= least(cost) + 1e-14, "{penalty:?} {r} {t}");
            }
        }
    }
}

#[test]
fn slopes_curvatures_and_conjugates_are_those_of_the_value() {
    for penalty in penalties() {
        for x in [-1.4, 0.2, 0.9, 3.0] {
            let rate =
                |f: fn(Penalty, f64) -> f64| (f(penalty, x + 1e-6) - f(penalty, x - 1e-6)) / 2e-6;
            assert!((rate(Penalty::value) - penalty.slope(x)).abs() < 1e-8, "{penalty:?} {x}");
            assert!((rate(Penalty::slope) - penalty.curvature(x)).abs() < 1e-8, "{penalty:?} {x}");
            if penalty.is_convex() {
                let u = penalty.slope(x);
                let largest = -least(|x| penalty.value(x) - u * x);
                assert!((penalty.conjugate(u) - largest).abs() < 1e-12, "{penalty:?} {x}");
            }
        }
        assert!((penalty.threshold() - penalty.slope(1e-300)).abs() < 1e-3, "{penalty:?}");
    }
    assert_eq!(Penalty::new("l1", 0.7, 0.0).conjugate(-0.71), f64::INFINITY);
}

#[test]
fn a_loss_responds_with_the_derivatives_of_its_envelope() {
    for loss in Loss::NAMES.iter().map(|name| Loss::new(name, 0.6)) {
        for y in [-2.0, 0.1, 0.7, 3.0] {
            let respond = |omega| loss.respond(y, omega, 0.4);
            let cost = |z: f64| loss.value(y - z) + z * z / 0.8;
            assert!(cost(0.4 * respond(0.0).g) <= least(cost) + 1e-14, "{loss:?} {y}");
            let rate = (respond(-1e-6).g - respond(1e-6).g) / 2e-6;
            assert!((rate - respond(0.0).precision).abs() < 1e-8, "{loss:?} {y}");
        }
    }
}
