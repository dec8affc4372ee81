//! An array as greys, with no frame: one pixel for each entry, or a mosaic of slices.

use std::io;

use super::Subject;
use super::mosaic::Mosaic;
use super::subject::give_way;

/// Ringing at an edge dips below 0 by less than this share of the largest value.
const UNDERSHOOT: f64 = 0.2;
/// Between the slices of a mosaic.
const BACKGROUND: u8 = 96;

/// Pixels from the top left.
pub struct Grey {
    pub size: [usize; 2],
    pub pixels: Vec<u8>,
}

pub fn draw(subject: &Subject) -> io::Result<Grey> {
    let [black, white] = range(subject)?;
    let mosaic = Mosaic::of(subject);
    let (size, [width, height]) = (mosaic.size(), mosaic.tile());
    let mut pixels = vec![BACKGROUND; size[0] * size[1]];
    for ([left, top], start) in mosaic.slices() {
        for pixel in 0..width * height {
            give_way(pixel)?;
            let [x, y] = [pixel % width, pixel / width];
            let (sum, count) = mosaic
                .entries_at(start, [x, y])
                .fold((0.0, 0.0), |(sum, count), at| (sum + level(subject, at), count + 1.0));
            // The cast clips, and makes NaN black.
            let grey = 255.0 * ((sum / count - black) / (white - black)) + 0.5;
            pixels[(top + y) * size[0] + left + x] = grey as u8;
        }
    }
    Ok(Grey { size, pixels })
}

#[inline]
fn level(subject: &Subject, index: usize) -> f64 {
    let [real, imaginary] = subject.entry(index);
    if subject.is_complex() { libm::hypot(real, imaginary) } else { real }
}

/// The values of black and white, which all slices share.
fn range(subject: &Subject) -> io::Result<[f64; 2]> {
    if let Some(white) = subject.white {
        return Ok([0.0, white]);
    }
    let (mut least, mut most) = (f64::INFINITY, f64::NEG_INFINITY);
    for index in 0..subject.array.count() {
        give_way(index)?;
        let level = level(subject, index);
        (least, most) = (least.min(level), most.max(level));
    }
    Ok([if least < -UNDERSHOOT * most { least } else { 0.0 }, most])
}
