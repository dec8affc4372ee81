//! The coils' sensitivities, and the axis that coils are on.

use std::sync::Arc;

use super::Given;
use crate::catalogue::tools::recover::measured::{check_finite, invalid, is_same_shape, mismatch};
use crate::data::{Origin, Scalar, Tensor, shape_text};
use crate::numerics::axes::{Axis, axes, squeezed};
use crate::operator::coils::Coils;
use crate::parameter::{Reason, Refusal};

/// Scanners have no more, and images have more pixels to a side.
const MOST_COILS: usize = 64;

fn on_the_last_axis(name: &str, shape: &[usize]) -> Refusal {
    let detail = format!(
        "{name} is {}, so its coils seem to be on the last axis. They must be on the first, in y and in sensitivities: use numpy.moveaxis(a, -1, 0), or MATLAB's permute(a, [{} 1:{}]).",
        shape_text(shape),
        shape.len(),
        shape.len() - 1
    );
    mismatch(name, detail)
}

/// x's shape, and how many coils there are.
pub fn shape_and_count(maps: &Tensor, given: &Given) -> Result<(Vec<usize>, usize), Refusal> {
    let sides = squeezed(&maps.shape);
    let (first, last) = (sides[0], sides[sides.len() - 1]);
    let stated = given.shape.as_deref().or(given.mask.as_ref().map(|mask| &mask.shape[..]));
    let fits = |own: &[usize]| stated.is_some_and(|stated| is_same_shape(own, stated));
    let has_coil_axis = match maps.origin {
        Origin::Cfl { has_coils } => has_coils,
        _ if sides.len() == 1 || maps.shape[0] == 1 => false,
        _ if fits(&sides[1..]) => true,
        _ if fits(&sides) && (given.shape.is_some() || sides.len() == 2) => false,
        _ if fits(&sides[..sides.len() - 1]) => {
            return Err(on_the_last_axis("sensitivities", &maps.shape));
        }
        _ if sides.len() == 2 => first <= MOST_COILS && 4 * first <= last,
        _ if last < first && last <= MOST_COILS && last < sides[1] => {
            return Err(on_the_last_axis("sensitivities", &maps.shape));
        }
        _ => true,
    };
    let (count, shape) = match has_coil_axis {
        true => (maps.shape[0], maps.shape[1..].to_vec()),
        false if maps.origin == Origin::Plain => (1, sides),
        false => (1, maps.shape.clone()),
    };
    if let Some(stated) = given.shape.as_ref().filter(|stated| !is_same_shape(stated, &shape)) {
        let [stated, all] = [stated, &maps.shape].map(|shape| shape_text(shape));
        return Err(mismatch(
            "sensitivities",
            format!(
                "shape is {stated}, so sensitivities must be coils × {stated}, but it is {all}."
            ),
        ));
    }
    let y = &given.y.shape;
    let is_first = is_same_shape(y, &[&[count], &shape[..]].concat());
    if !is_first && is_same_shape(y, &[&shape[..], &[count]].concat()) {
        return Err(on_the_last_axis("y", y));
    }
    Ok((shape, count))
}

/// Several coils' k-space would pass for a volume's, and give nonsense.
pub fn refuse_without_maps(given: &Given, shape: &[usize]) -> Result<(), Refusal> {
    let y = &given.y;
    let sides = squeezed(&y.shape);
    let all = axes(&sides);
    let may_be_volume = given.shape.is_none() && sides.len() > 2 && is_same_shape(&sides, shape);
    let has_more_first = sides.len() > 1
        && is_same_shape(&sides[1..], shape)
        && !is_same_shape(&sides[..sides.len() - 1], shape);
    let count = match y.origin {
        Origin::Cfl { has_coils: true } => sides[0],
        Origin::Cfl { has_coils: false } => return Ok(()),
        _ if has_more_first || may_be_volume && is_like_coils(y, all[0]) => sides[0],
        _ if may_be_volume && is_like_coils(y, all[all.len() - 1]) => sides[sides.len() - 1],
        _ => return Ok(()),
    };
    let otherwise = if may_be_volume { " If it is one volume, say so with shape." } else { "" };
    let detail = format!(
        "y is {}, which seems to be {count} coils. Give their sensitivities, as bart ecalib makes them, with coils on the first axis of both.{otherwise}",
        shape_text(&y.shape)
    );
    Err(Refusal::new(Reason::MissingParameter, "sensitivities", detail))
}

/// Along a frequency's axis, the middle slice holds far more than a typical one. Coils are much
/// alike, and all have the same samples.
fn is_like_coils(y: &Tensor, axis: Axis) -> bool {
    const PEAK: f64 = 4.0;
    if axis.length > MOST_COILS {
        return false;
    }
    let mut powers = vec![0.0; axis.length];
    let mut counts = vec![0; axis.length];
    for (at, entry) in y
        .entries()
        .enumerate()
        .filter(|(_, entry)| entry.iter().any(|&part| part != 0.0 && part.is_finite()))
    {
        powers[axis.place_of(at)] += entry.iter().map(|part| part * part).sum::<f64>();
        counts[axis.place_of(at)] += 1usize;
    }
    let middle = powers[axis.length / 2];
    powers.sort_by(f64::total_cmp);
    let is_one_pattern = counts.iter().all(|count| count.abs_diff(counts[0]) <= counts[0] / 100);
    is_one_pattern && middle < PEAK * powers[(axis.length - 1) / 2]
}

pub fn read(maps: Tensor, pixels: usize) -> Result<Arc<Coils>, Refusal> {
    check_finite("sensitivities", &maps)?;
    if maps.values.iter().all(|&value| value == 0.0) {
        return Err(invalid(
            "sensitivities",
            "sensitivities is 0 everywhere, so no coil sees anything. Check how the maps were made.",
        ));
    }
    Ok(Arc::new(Coils { sensitivities: maps.into_values(Scalar::Complex), pixels }))
}

/// A coil that gave nothing would be taken to say that the image is dark where it looks.
pub fn refuse_dead_coils(coils: &Coils, y: &[f64]) -> Result<(), Refusal> {
    let is_blank = |values: &[f64]| values.iter().all(|&value| value == 0.0);
    let mut each = y
        .chunks_exact(y.len() / coils.count())
        .zip(coils.sensitivities.chunks_exact(2 * coils.pixels));
    match each.position(|(y, map)| is_blank(y) && !is_blank(map)).filter(|_| !is_blank(y)) {
        Some(coil) => Err(invalid(
            "y",
            format!(
                "y is 0 throughout for coil {coil}, counting from 0. Remove that coil from y and from sensitivities."
            ),
        )),
        None => Ok(()),
    }
}
