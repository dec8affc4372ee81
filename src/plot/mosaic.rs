//! Which slices of an array an image shows, and where. A plain image is a mosaic of one.

use super::Subject;

const MAX_SLICES: usize = 36;
/// Several slices are shrunk until they have about this many pixels across and down.
const MAX_SIDE: usize = 4096;
const GAP: usize = 2;

pub struct Mosaic {
    /// The entries across and down a slice, and how far apart they lie in the array.
    sides: [usize; 2],
    strides: [usize; 2],
    /// The first entry of each slice that is shown.
    starts: Vec<usize>,
    /// The slices across and down.
    grid: [usize; 2],
    /// A pixel stands for a square of entries with this side.
    shrink: usize,
}

impl Mosaic {
    /// Slices span the signal's two longest axes, and the later ones among equals.
    pub fn of(subject: &Subject) -> Self {
        let (shape, strides) = (&subject.array.shape, subject.array.strides());
        let mut others: Vec<_> = (0..subject.sides().len()).collect();
        others.sort_by_key(|&axis| shape[axis]);
        let longest = others.split_off(others.len() - 2);
        let plane = [longest[0].max(longest[1]), longest[0].min(longest[1])];
        // From the fastest to change to the slowest, which keeps each signal's slices together.
        others.sort_by(|a, b| b.cmp(a));
        others.extend(subject.has_columns.then_some(shape.len() - 1));

        let total: usize = others.iter().map(|&axis| shape[axis]).product();
        let count = total.min(MAX_SLICES);
        let start = |shown: usize| {
            let middle_of_its_share = (2 * shown + 1) * total / (2 * count);
            let step = |(rest, start): (usize, usize), &axis: &usize| {
                (rest / shape[axis], start + rest % shape[axis] * strides[axis])
            };
            others.iter().fold((middle_of_its_share, 0), step).1
        };
        let sides = plane.map(|axis| shape[axis]);
        let square = ((count * sides[1]) as f64 / sides[0] as f64).sqrt().ceil() as usize;
        let down = count.div_ceil(square.clamp(1, count));
        let grid = [count.div_ceil(down), down];
        let extent = (grid[0] * sides[0]).max(grid[1] * sides[1]);
        Self {
            sides,
            strides: plane.map(|axis| strides[axis]),
            starts: (0..count).map(start).collect(),
            grid,
            shrink: if count == 1 { 1 } else { extent.div_ceil(MAX_SIDE) },
        }
    }

    /// Of one slice, in pixels.
    pub fn tile(&self) -> [usize; 2] {
        self.sides.map(|side| side.div_ceil(self.shrink))
    }

    pub fn size(&self) -> [usize; 2] {
        [0, 1].map(|way| self.grid[way] * (self.tile()[way] + GAP) - GAP)
    }

    /// Each slice's top left pixel, and its first entry.
    pub fn slices(&self) -> impl Iterator<Item = ([usize; 2], usize)> {
        let ([width, height], across) = (self.tile().map(|side| side + GAP), self.grid[0]);
        let corners = (0..).map(move |slice| [slice % across * width, slice / across * height]);
        corners.zip(self.starts.iter().copied())
    }

    /// Those that one pixel of a slice stands for.
    #[inline]
    pub fn entries_at(&self, start: usize, pixel: [usize; 2]) -> impl Iterator<Item = usize> {
        let span = move |way: usize| {
            let first = pixel[way] * self.shrink;
            (first..self.sides[way].min(first + self.shrink)).map(move |at| at * self.strides[way])
        };
        span(1).flat_map(move |row| span(0).map(move |column| start + row + column))
    }
}
