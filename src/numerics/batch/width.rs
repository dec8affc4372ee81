//! One source, compiled for each width of vector, and chosen at run time.
//!
//! `pulp` does this elsewhere. Its AVX-512 cannot be had without also moving every factorisation
//! of `faer` onto it, which `faer` itself does not do.

use multiversion::multiversion;

/// The widest vectors that may be used, of those that the processor has.
#[derive(Clone, Copy, Debug, Default)]
pub enum Width {
    /// What the whole program is compiled for: NEON on ARM, and one number at a time on x86.
    Baseline,
    Avx2,
    #[default]
    Avx512,
}

impl Width {
    /// Only what is inlined into `work` is compiled anew.
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        match self {
            Self::Baseline => work(),
            Self::Avx2 => up_to_avx2(work),
            Self::Avx512 => up_to_avx512(work),
        }
    }
}

#[multiversion(targets("x86_64+avx2+fma"))]
fn up_to_avx2<T, F: FnOnce() -> T>(work: F) -> T {
    work()
}

#[multiversion(targets("x86_64+avx512f+avx512dq+avx512vl", "x86_64+avx2+fma"))]
fn up_to_avx512<T, F: FnOnce() -> T>(work: F) -> T {
    work()
}
