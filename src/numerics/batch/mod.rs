//! Newton's method at many points side by side, on vector instructions.
//!
//! A [`Search`] is written for one point, without branches, and the compiler widens the loops over
//! points. Each operation is rounded as IEEE 754 says, and a point that has settled moves no more.
//! So its bits depend neither on the width nor on the other points.

mod moments;
mod width;

pub use width::Width;

use self::moments::Nodes;
use super::gaussian::Moments;
use super::roots::MAX_STEPS;

/// Enough points to fill a core, and few enough to stay in its first cache.
pub const FULL: usize = 64;

/// Equations in Gaussian moments, with so many given numbers, unknowns and fields.
///
/// Each function, and all that it calls, must be inlined.
pub trait Search<const GIVEN: usize, const UNKNOWNS: usize, const FIELDS: usize> {
    fn guess(given: [f64; GIVEN]) -> [f64; UNKNOWNS];

    /// Where the moments are needed.
    #[inline(always)]
    fn cuts(unknowns: [f64; UNKNOWNS]) -> [f64; UNKNOWNS] {
        unknowns
    }

    /// The next values, and whether they are the last.
    fn step(
        given: [f64; GIVEN],
        unknowns: [f64; UNKNOWNS],
        at: [Moments; UNKNOWNS],
    ) -> ([f64; UNKNOWNS], bool);

    fn fields(
        given: [f64; GIVEN],
        unknowns: [f64; UNKNOWNS],
        at: [Moments; UNKNOWNS],
    ) -> [f64; FIELDS];
}

/// At most `SIZE` points, with a row for each quantity.
pub struct Points<const SIZE: usize, const GIVEN: usize, const UNKNOWNS: usize, const FIELDS: usize>
{
    count: usize,
    given: [[f64; SIZE]; GIVEN],
    unknowns: [[f64; SIZE]; UNKNOWNS],
    cuts: [[f64; SIZE]; UNKNOWNS],
    nodes: [Nodes<SIZE>; UNKNOWNS],
    /// 1 until a point has settled. It is as wide as the numbers that it selects.
    is_moving: [u64; SIZE],
    fields: [[f64; SIZE]; FIELDS],
}

impl<const SIZE: usize, const GIVEN: usize, const UNKNOWNS: usize, const FIELDS: usize>
    Points<SIZE, GIVEN, UNKNOWNS, FIELDS>
{
    pub const EMPTY: Self = Self {
        count: 0,
        given: [[0.0; SIZE]; GIVEN],
        unknowns: [[0.0; SIZE]; UNKNOWNS],
        cuts: [[0.0; SIZE]; UNKNOWNS],
        nodes: [Nodes::UNREAD; UNKNOWNS],
        is_moving: [0; SIZE],
        fields: [[0.0; SIZE]; FIELDS],
    };

    /// Returns the point's number.
    #[inline(always)]
    pub fn push(&mut self, given: [f64; GIVEN]) -> usize {
        set_column(&mut self.given, self.count, given);
        self.count += 1;
        self.count - 1
    }

    /// Solves the points that were pushed. The next to be pushed is number 0 again.
    pub fn solve<S: Search<GIVEN, UNKNOWNS, FIELDS>>(&mut self, width: Width) {
        if self.count > 0 {
            width.run(
                #[inline(always)]
                || self.iterate::<S>(),
            );
        }
        self.count = 0;
    }

    /// `None` if the point did not settle.
    #[inline(always)]
    pub fn fields(&self, point: usize) -> Option<[f64; FIELDS]> {
        (self.is_moving[point] == 0).then(|| column(&self.fields, point))
    }

    #[inline(always)]
    fn iterate<S: Search<GIVEN, UNKNOWNS, FIELDS>>(&mut self) {
        let count = self.count.min(SIZE);
        for point in 0..count {
            set_column(&mut self.unknowns, point, S::guess(column(&self.given, point)));
            self.is_moving[point] = 1;
        }
        for _ in 0..MAX_STEPS {
            self.read_nodes::<S>(count);
            let mut moving = 0;
            for point in 0..count {
                let before = column(&self.unknowns, point);
                let (next, is_last) =
                    S::step(column(&self.given, point), before, self.moments(point));
                for (row, unknowns) in self.unknowns.iter_mut().enumerate() {
                    unknowns[point] = pick(self.is_moving[point] != 0, next[row], before[row]);
                }
                self.is_moving[point] &= u64::from(!is_last);
                moving |= self.is_moving[point];
            }
            if moving == 0 {
                break;
            }
        }
        self.read_nodes::<S>(count);
        for point in 0..count {
            let (given, unknowns) = (column(&self.given, point), column(&self.unknowns, point));
            let fields = S::fields(given, unknowns, self.moments(point));
            set_column(&mut self.fields, point, fields);
        }
    }

    #[inline(always)]
    fn read_nodes<S: Search<GIVEN, UNKNOWNS, FIELDS>>(&mut self, count: usize) {
        for point in 0..count {
            set_column(&mut self.cuts, point, S::cuts(column(&self.unknowns, point)));
        }
        for (nodes, cuts) in self.nodes.iter_mut().zip(&self.cuts) {
            nodes.read(&cuts[..count]);
        }
    }

    #[inline(always)]
    fn moments(&self, point: usize) -> [Moments; UNKNOWNS] {
        let mut all = [Moments::default(); UNKNOWNS];
        for (row, at) in all.iter_mut().enumerate() {
            *at = self.nodes[row].moments(point, self.cuts[row][point]);
        }
        all
    }
}

/// An `if` whose two sides have both been computed, and so needs no branch.
#[inline(always)]
pub fn pick(condition: bool, if_so: f64, if_not: f64) -> f64 {
    std::hint::select_unpredictable(condition, if_so, if_not)
}

#[inline(always)]
fn column<const SIZE: usize, const ROWS: usize>(
    rows: &[[f64; SIZE]; ROWS],
    point: usize,
) -> [f64; ROWS] {
    let mut values = [0.0; ROWS];
    for (value, row) in values.iter_mut().zip(rows) {
        *value = row[point];
    }
    values
}

#[inline(always)]
fn set_column<const SIZE: usize, const ROWS: usize>(
    rows: &mut [[f64; SIZE]; ROWS],
    point: usize,
    values: [f64; ROWS],
) {
    for (row, value) in rows.iter_mut().zip(&values) {
        row[point] = *value;
    }
}
