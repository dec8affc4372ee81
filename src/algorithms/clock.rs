//! Counts a solver's iterations, and tells it when to give up.

use crate::grid::{Stop, Stopped};

pub struct Clock<'a> {
    pub stop: &'a Stop,
    pub iterations: usize,
    limit: usize,
}

impl<'a> Clock<'a> {
    pub fn new(stop: &'a Stop, limit: usize) -> Self {
        Self { stop, iterations: 0, limit }
    }

    /// Whether another iteration is allowed. If so, it is counted.
    pub fn tick(&mut self) -> Result<bool, Stopped> {
        self.stop.check()?;
        let is_allowed = !self.has_run_out();
        self.iterations += usize::from(is_allowed);
        Ok(is_allowed)
    }

    pub fn has_run_out(&self) -> bool {
        self.iterations >= self.limit
    }
}
