//! The axis of λ, with the values that were chosen marked on it.

use super::{Fit, drawable, extent, guide};
use crate::plot::boundaries::DASHES;
use crate::plot::colours::Colour;
use crate::plot::frame::{Frame, Guide};
use crate::plot::legend::{Entry, Sample};
use crate::plot::polyline::{Spot, visible_runs};
use crate::plot::scale::Scale;
use crate::plot::scene::{Pen, Scene};
use crate::plot::ticks::significant;

impl Fit {
    /// At each step of the picture's group. NaN where a log scale has no place for it.
    pub(super) fn lambdas(&self) -> Vec<f64> {
        self.numbers(&format!("{}.lambda", self.name)).iter().copied().map(positive).collect()
    }
}

fn positive(lambda: f64) -> f64 {
    if lambda >= 1e-300 { drawable(lambda) } else { f64::NAN }
}

pub struct LambdaAxis {
    scale: Scale,
    /// Of each step.
    pub positions: Vec<f64>,
    marks: Vec<(&'static str, f64, Pen)>,
}

impl LambdaAxis {
    pub fn of(fit: &Fit) -> Self {
        let mark = |(name, dashes)| {
            let lambda = fit.report.number(name).map(positive).filter(|it| it.is_finite())?;
            Some((name, lambda, Pen { colour: Colour::Ink, width: 1.1, dashes }))
        };
        let marks = [("lambda", DASHES[1]), ("lambda_1se", DASHES[2])];
        let (marks, lambdas) = (Vec::from_iter(marks.into_iter().filter_map(mark)), fit.lambdas());
        let [least, most] = extent(marks.iter().map(|mark| mark.1).chain(lambdas.clone()));
        let scale = Scale::new(least, most, true).padded([0.02; 2]);
        Self { scale, positions: lambdas.iter().map(|&it| scale.position(it)).collect(), marks }
    }

    pub fn guide(&self) -> Guide {
        Guide { parameter: Some("lambda".into()), ..guide("λ", self.scale) }
    }

    pub fn entries(&self) -> impl Iterator<Item = Entry> {
        self.marks.iter().map(|&(name, lambda, pen)| {
            Sample::Line(pen).labelled(format!("{name} = {}", significant(lambda, 3)))
        })
    }

    pub fn draw_marks(&self, scene: &mut Scene, frame: &Frame) {
        for &(_, lambda, pen) in &self.marks {
            let across = self.scale.position(lambda);
            scene.stroke(&frame.points(&[[across, 0.0], [across, 1.0]]), pen);
        }
    }

    /// Through a height at each step, with gaps where there is none.
    pub fn draw_line(
        &self,
        scene: &mut Scene,
        frame: &Frame,
        heights: impl Iterator<Item = f64>,
        pen: Pen,
    ) {
        let spots: Vec<Spot> = self.positions.iter().zip(heights).map(|(&x, y)| [x, y]).collect();
        for run in visible_runs(&spots, [0.0; 2]) {
            match frame.points(&run)[..] {
                [lone] => scene.dot(lone, 2.6, pen.colour),
                ref points => scene.stroke(points, pen),
            }
        }
    }
}
