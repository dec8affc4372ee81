//! Row-major arrays of any number of dimensions, taken one axis at a time.

/// So many lines are gathered at once, which uses whole cache lines and stays in the nearest cache.
const STRIP: usize = 16;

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
    pub fn change_lines<T: Copy + Default>(
        self,
        values: &mut [T],
        mut change: impl FnMut(&mut [T]),
    ) {
        let Self { length, stride } = self;
        if stride == 1 {
            return change(values);
        }
        let mut buffer = vec![T::default(); length * STRIP.min(stride)];
        for block in values.chunks_exact_mut(length * stride) {
            for start in (0..stride).step_by(STRIP) {
                let width = STRIP.min(stride - start);
                let lines = &mut buffer[..length * width];
                copy_transposed(&block[start..], stride, lines, length, [length, width]);
                change(lines);
                copy_transposed(lines, length, &mut block[start..], stride, [width, length]);
            }
        }
    }
}

/// `size` is the source's rows and columns. Each stride is from one row to the next.
fn copy_transposed<T: Copy>(
    source: &[T],
    source_stride: usize,
    target: &mut [T],
    target_stride: usize,
    [rows, columns]: [usize; 2],
) {
    const TILE: usize = 4;
    let [tiled_rows, tiled_columns] = [rows, columns].map(|count| count - count % TILE);
    let mut copy_tile = |row: usize, column: usize| {
        let tile: [&[T]; TILE] =
            std::array::from_fn(|down| &source[(row + down) * source_stride + column..][..TILE]);
        for across in 0..TILE {
            target[(column + across) * target_stride + row..][..TILE]
                .copy_from_slice(&tile.map(|line| line[across]));
        }
    };
    // The short side goes innermost, so that each far row is visited once.
    if rows >= columns {
        for row in (0..tiled_rows).step_by(TILE) {
            (0..tiled_columns).step_by(TILE).for_each(|column| copy_tile(row, column));
        }
    } else {
        for column in (0..tiled_columns).step_by(TILE) {
            (0..tiled_rows).step_by(TILE).for_each(|row| copy_tile(row, column));
        }
    }
    for row in 0..rows {
        for column in if row < tiled_rows { tiled_columns } else { 0 }..columns {
            target[column * target_stride + row] = source[row * source_stride + column];
        }
    }
}
