//! One axis, and a line for each field and for each value of a second axis.

use std::io;

use super::View;
use super::boundaries::{DASHES, Side, Tracer};
use super::cells::{BELOW_ROUNDING, Cell, Cells, Extent, State};
use super::colours::{Colour, SERIES};
use super::curve::{BINS, Bin, Canvas, MARKED};
use super::frame::{Caption, Frame, Guide};
use super::legend::{Entry, Sample};
use super::polyline::BREAK;
use super::ruler::Ruler;
use super::scale::Scale;
use super::scene::{Pen, Scene};
use super::ticks::distinctly;
use super::view::Drawn;

const ZERO_BAND: f64 = 0.07;
const PADDING: f64 = 0.04;

fn bar_ends(cell: &Cell, drawn: &Drawn) -> [f64; 2] {
    match drawn.bars[..] {
        _ if drawn.is_measured_error() && cell.value(drawn) == 0.0 => BREAK,
        [error] => [-1.0, 1.0].map(|sign| cell.number(drawn.field) + sign * cell.number(error)),
        [low, high] => [cell.number(low), cell.number(high)],
        _ => BREAK,
    }
}

pub fn draw(scene: &mut Scene, cells: &Cells) -> io::Result<()> {
    let view = cells.view;
    let mut ruler = Ruler::new(&view.layout.axes[view.across].values);
    let is_short = ruler.count() <= MARKED;
    let is_marked = |drawn: &Drawn| (is_short && !drawn.is_companion) || !drawn.bars.is_empty();
    if view.drawn.iter().any(is_marked) {
        ruler.scale = ruler.scale.padded([PADDING / 2.0; 2]);
    }
    let (scale, absences) = survey(cells)?;
    let lines = gather(cells, &ruler, scale)?;
    let style = Style { view, series: series_values(view) };
    let mut entries = style.entries();
    let marks = style.boundary_marks(ruler.scale, &mut entries);

    let labels: Vec<_> = view
        .drawn
        .iter()
        .filter(|drawn| !drawn.is_companion)
        .map(|drawn| drawn.label.as_str())
        .collect();
    let mut guides = [
        Guide::of_axis(view, view.across, ruler.scale),
        Guide::of_values(view, labels.join(", "), scale),
    ];
    if scale.zero_band > 0.0 && view.drawn[0].is_measured_error() {
        guides[1].label += &format!("   (0: {BELOW_ROUNDING})");
    }
    if !absences.is_empty() {
        guides[0].label += &format!("   (gaps: {})", absences.join(", "));
    }
    let frame = Frame::draw(scene, Caption::of(view), guides, None, entries);
    frame.draw_grid(scene);
    for (position, pen) in marks {
        scene.stroke(&frame.points(&[[position, 0.0], [position, 1.0]]), pen);
    }
    // Several million points could otherwise make a drawing of several megabytes.
    let merged = (lines.len() / 4).max(1);
    for (index, bins) in lines.iter().enumerate() {
        let (series, field) = (index / view.drawn.len(), index % view.drawn.len());
        // Each line has its own level among the zeros, or the last would hide the rest.
        let zero = scale.zero_band * (index + 1) as f64 / (lines.len() + 1) as f64;
        let canvas =
            Canvas { frame: &frame, pen: style.pen(series, field), band: scale.zero_band, zero };
        canvas.draw_line(scene, bins, if ruler.count() > BINS { merged } else { 1 });
        if is_marked(&view.drawn[field]) && ruler.count() <= BINS {
            canvas.draw_marks(scene, bins);
        }
    }
    frame.close(scene);
    Ok(())
}

fn series_values(view: &View) -> Vec<Option<(&str, f64)>> {
    let Some(axis) = view.second.map(|axis| &view.layout.axes[axis]) else { return vec![None] };
    (0..axis.values.count())
        .map(|index| Some((axis.name.as_str(), axis.values.value(index))))
        .collect()
}

/// The scale of the values, and why some of them cannot be shown on it.
fn survey(cells: &Cells) -> io::Result<(Scale, Vec<&'static str>)> {
    const REASONS: [&str; 5] =
        ["not computed", "not converged", "undefined", "infinite", "negative"];
    let (view, mut extent, mut applies) = (cells.view, Extent::default(), [false; 5]);
    cells.visit(|cell| {
        for drawn in &view.drawn {
            let value = cell.value(drawn);
            extent.include(value);
            // On a log scale, a bar that reaches 0 is not an exact zero.
            let ends = bar_ends(cell, drawn).into_iter();
            ends.filter(|&end| end > 0.0 || !drawn.is_error).for_each(|end| extent.include(end));
            match cell.state() {
                State::Pending => applies[0] = true,
                _ if drawn.is_companion => {}
                State::Unconverged if value.is_nan() => applies[1] = true,
                _ if value.is_nan() => applies[2] = true,
                _ if value.is_infinite() => applies[3] = true,
                _ => applies[4] |= value < 0.0,
            }
        }
    })?;
    let scale = if view.kind().has_labels() {
        Scale::new(-0.5, view.kind().labels().len() as f64 - 0.5, false)
    } else {
        let scale = Scale::of_values(view, &extent, 0.0);
        let zero_band = if scale.log && extent.has_zero { ZERO_BAND } else { 0.0 };
        Scale { zero_band, ..scale.padded(view.limits.map(|limit| limit.map_or(PADDING, |_| 0.0))) }
    };
    applies[4] &= scale.log;
    Ok((
        scale,
        REASONS
            .into_iter()
            .zip(applies)
            .filter(|(_, applies)| *applies)
            .map(|(reason, _)| reason)
            .collect(),
    ))
}

/// The bins of each line, by series and then by field.
fn gather(cells: &Cells, ruler: &Ruler, scale: Scale) -> io::Result<Vec<Vec<Bin>>> {
    let drawn = &cells.view.drawn;
    let mut lines = vec![vec![Bin::EMPTY; BINS]; series_values(cells.view).len() * drawn.len()];
    cells.visit(|cell| {
        let x = ruler.position(cell.place[0]);
        for (line, drawn) in lines[cell.place[1] * drawn.len()..].iter_mut().zip(drawn) {
            let bin = &mut line[((x * BINS as f64) as usize).min(BINS - 1)];
            let value = cell.value(drawn);
            let end = |end: f64| if scale.log && end <= 0.0 { 0.0 } else { scale.position(end) };
            match scale.position(value) {
                _ if value == 0.0 && scale.log => bin.zero = Some(x),
                y if y.is_finite() => bin.include([x, y], bar_ends(cell, drawn).map(end)),
                _ => bin.has_gap = true,
            }
        }
    })?;
    Ok(lines)
}

/// Series differ by colour and fields by dashes. With no series, fields differ by both.
struct Style<'a> {
    view: &'a View,
    series: Vec<Option<(&'a str, f64)>>,
}

impl Style<'_> {
    fn pen(&self, series: usize, field: usize) -> Pen {
        let colour = Colour::Fixed(SERIES[if self.view.second.is_some() { series } else { field }]);
        let width = if self.view.drawn[field].bars.is_empty() { 1.9 } else { 0.9 };
        Pen { colour, width, dashes: DASHES[field] }
    }

    fn entries(&self) -> Vec<Entry> {
        let (view, mut entries) = (self.view, Vec::new());
        let values: Vec<_> = self.series.iter().flatten().map(|&(_, value)| value).collect();
        for (series, value) in distinctly(&values).into_iter().enumerate() {
            let name = self.series[series].map_or("", |(name, _)| name);
            let symbol = view.request.model.parameter(name).map_or(name, |known| known.symbol());
            let pen = Pen { width: 1.9, ..self.pen(series, 0) };
            entries.push(Sample::Line(pen).labelled(format!("{symbol} = {value}")));
        }
        for (field, drawn) in view.drawn.iter().enumerate() {
            let mut pen = self.pen(0, field);
            pen.colour = if view.second.is_some() { Colour::Ink } else { pen.colour };
            entries.extend(match drawn.bars.len() {
                0 if view.drawn.len() == 1 => None,
                0 => Some(Sample::Line(pen).labelled(&drawn.label)),
                1 => Some(
                    Sample::Dot(pen.colour)
                        .labelled(format!("{} ± one standard error", drawn.label)),
                ),
                _ => {
                    Some(Sample::Dot(pen.colour).labelled(format!("{}, 95% interval", drawn.label)))
                }
            });
        }
        entries
    }

    /// Upright lines where the axis crosses a boundary, in a series' colour if that is its own.
    fn boundary_marks(&self, scale: Scale, entries: &mut Vec<Entry>) -> Vec<(f64, Pen)> {
        let (view, mut marks) = (self.view, Vec::new());
        let side = Side { name: &view.layout.axes[view.across].name, scale };
        let mut patterns = [2, 1, 3, 0].into_iter().cycle();
        for boundary in view.request.model.figure.boundaries {
            let tracer = Tracer { view, boundary };
            let crossings: Vec<_> =
                self.series.iter().map(|&series| tracer.crossing(side, series)).collect();
            let is_inside = |position: &f64| (scale.zero_band..=1.0).contains(position);
            if !crossings.iter().any(is_inside) {
                continue;
            }
            let pen = Pen {
                colour: Colour::Ink,
                width: 1.1,
                dashes: DASHES[patterns.next().unwrap_or(0)],
            };
            entries.push(Sample::Line(pen).labelled(boundary.label));
            if crossings.iter().all(|&position| position == crossings[0]) {
                marks.push((crossings[0], pen));
            } else {
                let own =
                    crossings.into_iter().zip(SERIES).filter(|(position, _)| is_inside(position));
                marks.extend(own.map(|(position, colour)| {
                    (position, Pen { colour: Colour::Fixed(colour), ..pen })
                }));
            }
        }
        marks
    }
}
