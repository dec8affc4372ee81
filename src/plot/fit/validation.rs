//! The loss on held-out rows against λ.

use super::lambda::LambdaAxis;
use super::{Fit, drawable, extent, guide};
use crate::plot::colours::{Colour, SERIES};
use crate::plot::frame::Frame;
use crate::plot::legend::Sample;
use crate::plot::polyline::{is_drawable, visible_runs};
use crate::plot::scale::Scale;
use crate::plot::scene::{Pen, Scene};

const CURVE: Pen = Pen::solid(Colour::Fixed(SERIES[0]), 1.1);
const BAR: Pen = Pen::solid(Colour::Fixed(SERIES[5]), 1.1);
/// Over a wider range than this, a linear scale would flatten the minimum.
const WIDEST_LINEAR: f64 = 30.0;

pub fn draw(fit: &Fit, scene: &mut Scene) {
    let axis = LambdaAxis::of(fit);
    let errors: Vec<_> =
        fit.numbers("cross_validation.error").iter().copied().map(drawable).collect();
    let bar = |(error, stderr): (&f64, &f64)| [error - stderr, error + stderr].map(drawable);
    let bars: Vec<_> = errors.iter().zip(fit.numbers("cross_validation.stderr")).map(bar).collect();
    let up = scale(&errors, bars.as_flattened());

    let mut entries = vec![Sample::Dot(CURVE.colour).labelled("mean ± one standard error")];
    entries.extend(axis.entries());
    let guides = [axis.guide(), guide("loss on held-out rows", up)];
    let caption = fit.caption(vec!["Cross-validation".into()]);
    let frame = Frame::draw(scene, caption, guides, None, entries);
    frame.draw_grid(scene);
    for (&across, bar) in axis.positions.iter().zip(bars) {
        // A bar that reaches below 0 runs off the foot of a log scale.
        let ends =
            bar.map(|end| [across, if up.log && end <= 0.0 { 0.0 } else { up.position(end) }]);
        for run in visible_runs(&ends, [0.0; 2]) {
            scene.stroke(&frame.points(&run), BAR);
        }
    }
    let heights = errors.iter().map(|&error| up.position(error));
    axis.draw_line(scene, &frame, heights.clone(), CURVE);
    for spot in axis.positions.iter().zip(heights).map(|(&x, y)| [x, y]).filter(is_drawable) {
        scene.dot(frame.point(spot), 1.9, CURVE.colour);
    }
    axis.draw_marks(scene, &frame);
    frame.close(scene);
}

fn scale(errors: &[f64], ends: &[f64]) -> Scale {
    let [least, most] = extent(errors.iter().copied());
    let log = least > 1e-100 && most < 1e200 && most > WIDEST_LINEAR * least;
    match extent(errors.iter().chain(ends).copied().filter(|&value| !log || value > 0.0)) {
        [least, _] if least.is_nan() => Scale::new(0.0, 1.0, false),
        [least, most] => Scale::new(least, most, log).padded([0.03; 2]),
    }
}
