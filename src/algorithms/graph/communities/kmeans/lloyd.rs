//! Lloyd's steps: each point joins the nearest centre, and each centre moves to its points' mean.
//!
//! A distance changes by no more than its centre moves. So after the first step most points are
//! known to stay (Hamerly 2010), and the others need few distances (Elkan 2003).

use crate::grid::{Stop, Stopped};
use crate::numerics::vector::{add_scaled, distance_squared, dot, square};

const MAX_STEPS: usize = 100;

struct Centre {
    place: Vec<f64>,
    /// The length of its path so far, and of its last step.
    travelled: f64,
    moved: f64,
    /// Of its points.
    sum: Vec<f64>,
    count: f64,
}

#[derive(Clone)]
struct Member {
    group: usize,
    /// Every other centre is at least this much further away than its own.
    margin: f64,
    /// For each centre: a least distance, plus how far that had travelled when it was measured.
    bounds: Vec<f64>,
}

/// The centres, and the sum of squared distances.
pub fn settle(
    sample: &[&[f64]],
    starts: Vec<Vec<f64>>,
    stop: &Stop,
) -> Result<(Vec<Vec<f64>>, f64), Stopped> {
    let mut centres: Vec<_> = starts.into_iter().map(Centre::new).collect();
    let unplaced = Member { group: 0, margin: 0.0, bounds: vec![0.0; centres.len()] };
    let mut members = vec![unplaced; sample.len()];
    sample.iter().for_each(|point| centres[0].take(point, 1.0));
    let squares: f64 = sample.iter().map(|point| square(point)).sum();
    let mut scatter = f64::INFINITY;
    for _ in 0..MAX_STEPS {
        let furthest = centres.iter().map(|centre| centre.moved).fold(0.0, f64::max);
        for (point, member) in sample.iter().zip(&mut members) {
            let before = member.group;
            member.margin -= centres[before].moved + furthest;
            if member.margin <= 0.0 {
                stop.check()?;
                member.place(point, &centres);
            }
            if member.group != before {
                centres[before].take(point, -1.0);
                centres[member.group].take(point, 1.0);
            }
        }
        let next = (squares - centres.iter().map(Centre::explained).sum::<f64>()).max(0.0);
        centres.iter_mut().for_each(Centre::move_to_mean);
        if next >= (1.0 - 1e-5) * std::mem::replace(&mut scatter, next) {
            break;
        }
    }
    Ok((centres.into_iter().map(|centre| centre.place).collect(), scatter))
}

impl Centre {
    fn new(place: Vec<f64>) -> Self {
        Self { sum: vec![0.0; place.len()], place, travelled: 0.0, moved: 0.0, count: 0.0 }
    }

    /// A `share` of −1 gives the point up.
    fn take(&mut self, point: &[f64], share: f64) {
        add_scaled(&mut self.sum, share, point);
        self.count += share;
    }

    /// Σ‖x‖² − ‖x − place‖² over its points.
    fn explained(&self) -> f64 {
        2.0 * dot(&self.place, &self.sum) - self.count * square(&self.place)
    }

    fn move_to_mean(&mut self) {
        self.moved = 0.0;
        if self.count > 0.0 {
            let mean: Vec<_> = self.sum.iter().map(|sum| sum / self.count).collect();
            self.moved = distance_squared(&mean, &self.place).sqrt();
            self.travelled += self.moved;
            self.place = mean;
        }
    }
}

impl Member {
    /// Joins the nearest centre.
    fn place(&mut self, point: &[f64], centres: &[Centre]) {
        let distance = |centre: &Centre| distance_squared(&centre.place, point).sqrt();
        let own = self.group;
        let (mut nearest, mut second) = (distance(&centres[own]), f64::INFINITY);
        self.bounds[own] = nearest + centres[own].travelled;
        for (group, centre) in centres.iter().enumerate().filter(|&(group, _)| group != own) {
            let mut least = self.bounds[group] - centre.travelled;
            if least < nearest {
                least = distance(centre);
                self.bounds[group] = least + centre.travelled;
            }
            second = second.min(least.max(nearest));
            if least < nearest {
                (self.group, nearest) = (group, least);
            }
        }
        self.margin = second - nearest;
    }
}
