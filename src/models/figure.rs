//! How a model is drawn: its usual fields, and the boundaries of its phases.

use super::channels::channel;
use super::{Domain, Request, Setting};
use crate::theory::channel::Channel;
use std::sync::Arc;

pub struct Figure {
    /// A heat map shows the first, and a line plot all that are numbers.
    pub fields: fn(&Request) -> &'static [&'static str],
    pub boundaries: &'static [Boundary],
}

pub struct Boundary {
    pub label: &'static str,
    /// The parameter whose value on the boundary `formula` gives.
    pub sets: &'static str,
    /// The parameter that this value mostly depends on.
    pub follows: &'static str,
    /// `None` or NaN where there is no such boundary.
    pub formula: fn(&Place) -> Option<f64>,
}

impl Boundary {
    pub fn value(&self, place: &Place) -> f64 {
        (self.formula)(place).unwrap_or(f64::NAN)
    }
}

/// A point of a request's parameter space, which need not be a cell of its grid.
pub struct Place<'a> {
    pub request: &'a Request,
    values: Vec<(&'a str, f64)>,
}

impl<'a> Place<'a> {
    /// `values` are for the axes.
    pub fn new(request: &'a Request, values: impl Iterator<Item = (&'a str, f64)>) -> Self {
        Self { request, values: values.collect() }
    }

    /// `None` if the parameter is not given, or is out of its range here.
    pub fn get(&self, name: &str) -> Option<f64> {
        let own = self.values.iter().find(|(other, _)| *other == name).map(|&(_, value)| value);
        let value = match (own, self.request.setting(name)) {
            (Some(value), _) | (_, Some(&Setting::Number(value))) => value,
            (_, Some(&Setting::Integer(integer))) => integer as f64,
            _ if name == "rho" => self.get("alpha")? * self.get("k_over_m")?,
            _ => return None,
        };
        match self.request.model.parameter(name)?.domain {
            Domain::Number(range) | Domain::Integer(range) if range.contains(value) => Some(value),
            _ => None,
        }
    }

    pub(super) fn channel(&self) -> Option<Arc<Channel>> {
        channel(&self.request.signal(), self.get("rho")?)
    }
}
