//! When can a sparse signal be recovered, and how well?
//!
//! Each module uses only those listed before it; `docs/architecture.md` has the map.

pub mod numerics;

pub mod grid;

pub mod theory;

pub mod algorithms;

pub mod experiments;

pub mod models;

pub mod input;

pub mod files;

pub mod plot;

pub mod formats;

pub mod tools;

pub mod service;

pub mod http;

pub mod cli;
