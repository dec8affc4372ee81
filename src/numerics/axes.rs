//! Row-major arrays of any number of dimensions, taken one axis at a time.

use faer::reborrow::{Reborrow, ReborrowMut};
use faer::{ContiguousFwd, MatMut, MatRef};

use super::cores;

/// So many lines are gathered at once, which uses whole cache lines and stays in the nearest cache.
const STRIP: usize = 16;
/// Operations on an entry, as the size of a piece counts them.
const WORK: usize = 4;

/// Part of a row-major array. Its contiguous runs are the columns of this view.
type Runs<'a, T> = MatMut<'a, T, usize, usize, ContiguousFwd>;

#[derive(Clone, Copy, Debug)]
pub struct Axis {
    pub length: usize,
    /// From one entry to the next along it.
    pub stride: usize,
}

pub fn axes(shape: &[usize]) -> Vec<Axis> {
    let axis = |at: usize| Axis { length: shape[at], stride: shape[at + 1..].iter().product() };
    (0..shape.len()).map(axis).collect()
}

/// Without its sides of 1, unless that leaves none.
pub fn squeezed(shape: &[usize]) -> Vec<usize> {
    let sides: Vec<_> = shape.iter().copied().filter(|&side| side > 1).collect();
    if sides.is_empty() { vec![1] } else { sides }
}

/// For each entry of an array in order, the sum of what its place on each axis contributes.
pub fn outer_sum<T: Copy + Default + std::ops::Add<Output = T>>(by_axis: &[Vec<T>]) -> Vec<T> {
    by_axis.iter().fold(vec![T::default()], |sums, terms| {
        let mut longer = Vec::with_capacity(sums.len() * terms.len());
        sums.iter().for_each(|&sum| longer.extend(terms.iter().map(|&term| sum + term)));
        longer
    })
}

impl Axis {
    pub fn place_of(self, index: usize) -> usize {
        index / self.stride % self.length
    }

    /// Lets `change` work on every line along this axis. It is given several at once, end to end.
    pub fn change_lines<T: Copy + Default + Send>(
        self,
        values: &mut [T],
        change: impl Fn(&mut [T]) + Sync,
    ) {
        let Self { length, stride } = self;
        let lines = cores::piece_length(WORK * length);
        if stride == 1 {
            return cores::each(values.chunks_mut(lines * length), change);
        }
        let (block, width) = (length * stride, lines.next_multiple_of(STRIP));
        if stride <= width {
            return cores::each(values.chunks_mut(width / stride * block), |blocks| {
                let mut buffer = Vec::new();
                for block in blocks.chunks_exact_mut(block) {
                    change_band(runs(block, stride), &mut buffer, &change);
                }
            });
        }
        let mut bands = Vec::new();
        for block in values.chunks_exact_mut(block) {
            let mut rest = runs(block, stride);
            while rest.nrows() > 0 {
                let width = width.min(rest.nrows());
                let band;
                (band, rest) = rest.split_at_row_mut(width);
                bands.push(band);
            }
        }
        cores::each(bands.into_iter(), |band| change_band(band, &mut Vec::new(), &change));
    }
}

fn runs<T>(values: &mut [T], length: usize) -> Runs<'_, T> {
    let count = values.len() / length;
    let view = MatMut::from_column_major_slice_mut(values, length, count);
    view.try_as_col_major_mut().expect("contiguous columns")
}

/// The lines go across the runs.
fn change_band<T: Copy + Default>(
    mut band: Runs<T>,
    buffer: &mut Vec<T>,
    change: &impl Fn(&mut [T]),
) {
    let (count, length) = band.shape();
    buffer.resize(length * STRIP.min(count), T::default());
    for start in (0..count).step_by(STRIP) {
        let width = STRIP.min(count - start);
        let strip = band.rb_mut().subrows_mut(start, width);
        let lines = &mut buffer[..length * width];
        copy_transposed(strip.rb(), runs(lines, length));
        change(lines);
        copy_transposed(runs(lines, length).rb(), strip);
    }
}

fn copy_transposed<T: Copy>(source: MatRef<T, usize, usize, ContiguousFwd>, mut target: Runs<T>) {
    const TILE: usize = 4;
    let (length, count) = source.shape();
    let [tiled_length, tiled_count] = [length, count].map(|side| side - side % TILE);
    let mut copy_tile = |run: usize, place: usize| {
        let tile: [&[T]; TILE] =
            std::array::from_fn(|next| &source.col(run + next).as_slice()[place..][..TILE]);
        for along in 0..TILE {
            target.rb_mut().col_mut(place + along).as_slice_mut()[run..][..TILE]
                .copy_from_slice(&tile.map(|line| line[along]));
        }
    };
    // The short side goes innermost, so that each far run is visited once.
    if count >= length {
        for run in (0..tiled_count).step_by(TILE) {
            (0..tiled_length).step_by(TILE).for_each(|place| copy_tile(run, place));
        }
    } else {
        for place in (0..tiled_length).step_by(TILE) {
            (0..tiled_count).step_by(TILE).for_each(|run| copy_tile(run, place));
        }
    }
    for run in 0..count {
        for place in if run < tiled_count { tiled_length } else { 0 }..length {
            target.rb_mut().col_mut(place).as_slice_mut()[run] = source.col(run).as_slice()[place];
        }
    }
}
