//! A user's array of any number of dimensions, real or complex.

/// How many real numbers make one entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scalar {
    Real = 1,
    /// The real and the imaginary part lie side by side.
    Complex = 2,
}

impl Scalar {
    pub fn parts(self) -> usize {
        self as usize
    }
}

#[derive(Clone, Debug)]
pub struct Tensor {
    /// Sides of 1 are kept.
    pub shape: Vec<usize>,
    /// In row-major order. Any may be NaN or infinite, since only the tool knows which ones count.
    pub values: Vec<f64>,
    pub scalar: Scalar,
    pub origin: Origin,
}

/// What a file's format says beyond the numbers.
#[derive(Clone, Copy, Debug, PartialEq, Default)]
pub enum Origin {
    #[default]
    Plain,
    /// BART's, which names its axes. If it has several coils, their axis has been moved to the front.
    Cfl { has_coils: bool },
    /// With the value that stands for white.
    Picture { white: f64 },
}

impl Tensor {
    pub fn new(shape: Vec<usize>, values: Vec<f64>, scalar: Scalar) -> Self {
        Self { shape, values, scalar, origin: Origin::Plain }
    }

    pub fn entries(&self) -> std::slice::ChunksExact<'_, f64> {
        self.values.chunks_exact(self.scalar.parts())
    }

    /// Its values as those of a kind of number that is at least its own.
    pub fn into_values(self, scalar: Scalar) -> Vec<f64> {
        match self.scalar == scalar {
            true => self.values,
            false => self.values.into_iter().flat_map(|value| [value, 0.0]).collect(),
        }
    }
}

/// As a message gives it.
pub fn shape_text(shape: &[usize]) -> String {
    shape.iter().map(usize::to_string).collect::<Vec<_>>().join(" × ")
}
