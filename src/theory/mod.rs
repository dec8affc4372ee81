//! The equations, with no knowledge of requests or threads. `docs/mathematics.md` derives them.

pub mod l1;
