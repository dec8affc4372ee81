//! When can a sparse signal be recovered, and how well?
//!
//! phaseline solves the phase diagrams of compressed sensing and of other message-passing systems,
//! and runs their algorithms on your own data. Build a [`Call`], run it, and read its [`Report`].
//! With `default-features = false` the crate leaves out the HTTP service and the command line.
//!
//! # A point
//!
//! With 0.5 measurements per unknown, can L1 minimisation recover a signal that is 30% non-zero?
//!
//! ```
//! use phaseline::Call;
//!
//! let point = Call::new("l1").with("alpha", 0.5).with("rho", 0.3).run()?;
//! assert_eq!(point.text("phase"), Some("failure"));
//! assert_eq!(point.number("mse"), Some(0.058419128353413355));
//! # Ok::<(), phaseline::Error>(())
//! ```
//!
//! # A grid
//!
//! An axis is `start:stop:count`, or a list.
//!
//! ```
//! use phaseline::Call;
//!
//! let grid = Call::new("l1").with("alpha", "0:1:11").with("rho", "0.1,0.3").run()?;
//! assert_eq!(grid.get("mse").unwrap().shape, [11, 2]);
//! let at_half = &grid.numbers("mse").unwrap()[5 * 2..][..2];
//! assert_eq!(at_half, [0.0, 0.058419128353413355]);
//! # Ok::<(), phaseline::Error>(())
//! ```
//!
//! # A recovery
//!
//! A signal of 60 entries, of which two are not zero, is seen through 30 measurements.
//!
//! ```
//! use phaseline::Call;
//!
//! let a: Vec<f64> = (0..30 * 60).map(|index| f64::from(index * index).sin()).collect();
//! let y: Vec<f64> = a.chunks(60).map(|row| 2.0 * row[7] - row[40]).collect();
//!
//! let found = Call::new("recover").matrix("A", [30, 60], &a).vector("y", &y).run()?;
//! assert_eq!(found.text("verdict.status"), Some("recovered"));
//! assert!((found.numbers("x").unwrap()[7] - 2.0).abs() < 1e-12);
//! # Ok::<(), phaseline::Error>(())
//! ```

#![warn(missing_docs)]

pub use data::{Array, Report, Values};
pub use grid::Stop;
pub use library::{Call, Error};

/// Compiles and runs the examples of how to extend the core.
#[cfg(doctest)]
#[doc = include_str!("../docs/architecture.md")]
struct Architecture;

// Each module uses only those before it. They are open for the binary, the tests and the
// benchmarks, and may change in any release.

#[doc(hidden)]
pub mod numerics;

#[doc(hidden)]
pub mod data;

#[doc(hidden)]
pub mod grid;

#[doc(hidden)]
pub mod operator;

#[doc(hidden)]
pub mod denoiser;

#[doc(hidden)]
pub mod likelihood;

#[doc(hidden)]
pub mod parameter;

#[doc(hidden)]
pub mod theory;

#[doc(hidden)]
pub mod algorithms;

#[doc(hidden)]
pub mod experiments;

#[doc(hidden)]
pub mod catalogue;

#[doc(hidden)]
pub mod parse;

#[doc(hidden)]
pub mod read;

#[doc(hidden)]
pub mod plot;

#[doc(hidden)]
pub mod write;

mod library;

#[cfg(feature = "service")]
#[doc(hidden)]
pub mod service;

#[cfg(feature = "service")]
#[doc(hidden)]
pub mod http;

#[cfg(feature = "service")]
#[doc(hidden)]
pub mod cli;
