//! MATLAB's `.mat`: version 4, and version 5, which `-v6` writes and `-v7` compresses.

pub mod version_4;
pub mod version_5;

pub use version_4::is_version_4;
pub use version_5::is_version_5;

use super::{invalid, unreadable};
use crate::parameter::{Refusal, excerpt};

fn damaged() -> Refusal {
    unreadable("It is a truncated or damaged .mat file.")
}

fn not_numeric(name: &str) -> Refusal {
    invalid(format!(
        "Its variable {} is not a numeric array, but a struct, a cell or text.",
        excerpt(name)
    ))
}
