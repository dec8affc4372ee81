//! Where a model's boundaries run in a picture. They come from the theory, not from the cells.

use super::View;
use super::polyline::{BREAK, Spot, sample};
use super::scale::Scale;
use crate::models::{Boundary, Place};

/// Solid first, so that a lone boundary is.
pub const DASHES: [&[f32]; 4] = [&[], &[7.0, 4.0], &[1.8, 2.6], &[8.0, 3.0, 1.8, 3.0]];
/// A boundary is smooth, so between this many samples it is straight to within a pixel.
const SCAN: usize = 96;

/// An axis of the picture.
#[derive(Clone, Copy)]
pub struct Side<'a> {
    pub name: &'a str,
    pub scale: Scale,
}

pub struct Tracer<'a> {
    pub view: &'a View,
    pub boundary: &'a Boundary,
}

impl<'a> Tracer<'a> {
    fn place(&self, values: &[(&'a str, f64)]) -> Place<'a> {
        Place::new(&self.view.request, self.view.held_values().chain(values.iter().copied()))
    }

    /// Whether the boundary's formula gives this axis's value outright.
    fn sets(&self, side: Side) -> bool {
        // With K/M fixed, ρ moves with α.
        side.name == self.boundary.sets
            && !(side.name == "alpha" && self.view.request.has("k_over_m"))
    }

    /// The position along `side` at which the boundary is met, with `other` values fixed.
    pub fn crossing(&self, side: Side<'a>, other: Option<(&'a str, f64)>) -> f64 {
        if self.sets(side) {
            let value = self.boundary.value(&self.place(other.as_slice()));
            return side.scale.position(value);
        }
        let excess = |position: f64| {
            let moved = [(side.name, side.scale.value(position))];
            let place = self.place(&[&moved, other.as_slice()].concat());
            self.boundary.value(&place) - place.get(self.boundary.sets).unwrap_or(f64::NAN)
        };
        let band = side.scale.zero_band;
        let positions = (0..=SCAN).map(|step| band + (1.0 - band) * step as f64 / SCAN as f64);
        let mut before = (0.0, f64::NAN);
        for (position, here) in positions.map(|position| (position, excess(position))) {
            if before.1 * here <= 0.0 && before.1 != 0.0 {
                return before.0 + (position - before.0) * before.1 / (before.1 - here);
            }
            before = (position, here);
        }
        f64::NAN
    }

    /// The curve on a heat map.
    pub fn curve(&self, sides: [Side<'a>; 2]) -> Vec<Spot> {
        let find = |name: &str| sides.iter().position(|side| side.name == name);
        if let (Some(alpha), Some(ratio)) = (find("alpha"), find("k_over_m")) {
            return self.curve_by_density(sides, alpha, ratio);
        }
        let inputs = [self.boundary.sets, self.boundary.follows, "k_over_m"];
        let solved = inputs.into_iter().find_map(find).unwrap_or(0);
        let given = sides[1 - solved];
        sample(|position| {
            let mut spot = [position; 2];
            spot[solved] =
                self.crossing(sides[solved], Some((given.name, given.scale.value(position))));
            spot
        })
    }

    /// On Donoho and Tanner's axes, each ρ gives one point of the curve.
    fn curve_by_density(&self, sides: [Side<'a>; 2], alpha: usize, ratio: usize) -> Vec<Spot> {
        let [a, b] = sides.map(|side| side.scale);
        let most = (a.high * b.high).min(1.0);
        let least = (a.low.max(0.0) * b.low.max(0.0)).max(1e-12).min(most);
        let densities = Scale::new(least, most, true);
        sample(|position| {
            let rho = densities.value(position);
            let (critical, mut spot) = (self.boundary.value(&self.place(&[("rho", rho)])), BREAK);
            spot[alpha] = sides[alpha].scale.position(critical);
            spot[ratio] = sides[ratio].scale.position(rho / critical);
            spot
        })
    }
}
