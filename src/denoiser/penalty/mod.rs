//! Penalties J(x), which include their weight λ. Each is even, and rises from J(0) = 0.
//!
//! A penalty's denoiser is its proximal map: the x that minimises (x − r)²/2t + J(x).

mod elastic_net;
mod l1;
mod lp;
mod mcp;
mod none;
mod ridge;
mod scad;

use super::{Denoiser, Estimate, Seen};
use elastic_net::ElasticNet;
use l1::L1;
use lp::Lp;
use mcp::Mcp;
use none::Unpenalised;
use ridge::Ridge;
use scad::Scad;

/// One kind of penalty, on x ≥ 0 and r ≥ 0.
trait Shape: Copy {
    fn value(self, lambda: f64, x: f64) -> f64;
    fn slope(self, lambda: f64, x: f64) -> f64;
    fn curvature(self, lambda: f64, x: f64) -> f64;
    fn prox(self, lambda: f64, r: f64, t: f64) -> f64;
    fn conjugate(self, lambda: f64, u: f64) -> f64;

    /// The x above 0 at which J″ jumps, in rising order.
    fn knots(self, _lambda: f64) -> Option<[f64; 2]> {
        None
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    L1(L1),
    None(Unpenalised),
    Ridge(Ridge),
    ElasticNet(ElasticNet),
    Lp(Lp),
    Scad(Scad),
    Mcp(Mcp),
}

/// A match and not a trait object, so that solvers' inner loops can inline it.
macro_rules! dispatch {
    ($penalty:ident.$method:ident($($argument:expr),*)) => {
        match $penalty.kind {
            Kind::L1(shape) => shape.$method($penalty.lambda, $($argument),*),
            Kind::None(shape) => shape.$method($penalty.lambda, $($argument),*),
            Kind::Ridge(shape) => shape.$method($penalty.lambda, $($argument),*),
            Kind::ElasticNet(shape) => shape.$method($penalty.lambda, $($argument),*),
            Kind::Lp(shape) => shape.$method($penalty.lambda, $($argument),*),
            Kind::Scad(shape) => shape.$method($penalty.lambda, $($argument),*),
            Kind::Mcp(shape) => shape.$method($penalty.lambda, $($argument),*),
        }
    };
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Penalty {
    kind: Kind,
    lambda: f64,
}

impl Penalty {
    pub const NAMES: &[&str] = &["l1", "none", "ridge", "elastic-net", "lp", "scad", "mcp"];

    /// `shape` is the elastic net's L1 ratio, ℓp's power, or the concavity of SCAD and MCP.
    /// Panics if `name` is not among [`Self::NAMES`].
    pub fn new(name: &str, lambda: f64, shape: f64) -> Self {
        let kind = match (name, shape) {
            ("l1", _) | ("lp" | "elastic-net", 1.0) => Kind::L1(L1),
            ("none", _) => Kind::None(Unpenalised),
            ("ridge", _) | ("elastic-net", 0.0) => Kind::Ridge(Ridge),
            ("elastic-net", ratio) => Kind::ElasticNet(ElasticNet { ratio }),
            ("lp", power) => Kind::Lp(Lp { power }),
            ("scad", a) => Kind::Scad(Scad { a }),
            ("mcp", a) => Kind::Mcp(Mcp { a }),
            _ => panic!("there is no penalty {name}"),
        };
        Self { kind, lambda }
    }

    #[inline]
    pub fn with_lambda(self, lambda: f64) -> Self {
        Self { lambda, ..self }
    }

    #[inline]
    pub fn lambda(self) -> f64 {
        self.lambda
    }

    #[inline]
    pub fn is_convex(self) -> bool {
        !matches!(self.kind, Kind::Scad(_) | Kind::Mcp(_))
    }

    /// Whether it is `none`, which is 0 for every λ.
    pub fn is_none(self) -> bool {
        matches!(self.kind, Kind::None(_))
    }

    /// ℓp's power, if it is strictly between 1 and 2. Every other J′ is piecewise linear.
    pub fn fractional_power(self) -> Option<f64> {
        if let Kind::Lp(Lp { power }) = self.kind { (power < 2.0).then_some(power) } else { None }
    }

    /// J(x).
    #[inline]
    pub fn value(self, x: f64) -> f64 {
        dispatch!(self.value(x.abs()))
    }

    /// J′(x), for x ≠ 0.
    #[inline]
    pub fn slope(self, x: f64) -> f64 {
        dispatch!(self.slope(x.abs())).copysign(x)
    }

    /// J″(x), for x ≠ 0.
    #[inline]
    pub fn curvature(self, x: f64) -> f64 {
        dispatch!(self.curvature(x.abs()))
    }

    /// J′(0+): how hard an entry must be pulled to leave 0.
    #[inline]
    pub fn threshold(self) -> f64 {
        dispatch!(self.slope(0.0))
    }

    /// The global minimiser of (x − r)²/2t + J(x), for any t > 0.
    #[inline]
    pub fn prox(self, r: f64, t: f64) -> f64 {
        // Adding 0 turns −0 into 0.
        dispatch!(self.prox(r.abs(), t)).copysign(r) + 0.0
    }

    /// J*(u), the largest ux − J(x). It may be infinite.
    #[inline]
    pub fn conjugate(self, u: f64) -> f64 {
        if u == 0.0 { 0.0 } else { dispatch!(self.conjugate(u.abs())) }
    }

    /// For SCAD and MCP, the x at which J starts to bend, and at which it has become flat.
    pub fn knots(self) -> Option<[f64; 2]> {
        dispatch!(self.knots())
    }
}

impl Denoiser for Penalty {
    #[inline]
    fn estimate(&self, Seen { value, precision }: Seen) -> Estimate {
        let mean = if precision > 0.0 { self.prox(value, precision.recip()) } else { 0.0 };
        let stiffness = precision + self.curvature(mean);
        if (mean == 0.0 && self.threshold() > 0.0) || stiffness <= 0.0 {
            return Estimate::default();
        }
        Estimate { mean, variance: stiffness.recip(), nonzero: 1.0 }
    }
}
