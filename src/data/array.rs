//! A typed array of any number of dimensions.

use super::Scalar;

/// One field of a result. A single value has the shape `[]`.
#[derive(Clone, Debug, PartialEq)]
pub struct Array {
    /// The length of each dimension.
    pub shape: Vec<usize>,
    /// In row-major order: the last dimension changes fastest.
    pub values: Values,
}

/// The values of an [`Array`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Values {
    /// NaN stands for "undefined".
    Numbers(Vec<f64>),
    /// Each entry's real and imaginary parts, side by side: two numbers for each entry.
    Complex(Vec<f64>),
    /// Counts and labels.
    Integers(Vec<i64>),
    /// Yes or no.
    Flags(Vec<bool>),
    /// Names, categories and sentences.
    Texts(Vec<Box<str>>),
}

impl Array {
    /// Real or complex numbers, in row-major order.
    #[doc(hidden)]
    pub fn of(shape: Vec<usize>, values: Vec<f64>, scalar: Scalar) -> Self {
        assert_eq!(values.len(), shape.iter().product::<usize>() * scalar.parts());
        let values = match scalar {
            Scalar::Real => Values::Numbers(values),
            Scalar::Complex => Values::Complex(values),
        };
        Self { shape, values }
    }

    /// How many entries it has.
    pub(crate) fn count(&self) -> usize {
        self.shape.iter().product()
    }

    /// How many entries lie between neighbours along each axis.
    pub(crate) fn strides(&self) -> Vec<usize> {
        (1..=self.shape.len()).map(|next| self.shape[next..].iter().product()).collect()
    }

    /// The same values, in rows of this width.
    pub(crate) fn in_rows_of(self, width: usize) -> Self {
        Self { shape: vec![self.shape[0] / width, width], ..self }
    }
}

impl Values {
    /// As a real and an imaginary part. A flag is 0 or 1, and a text is not a number.
    #[inline]
    pub(crate) fn entry(&self, index: usize) -> [f64; 2] {
        match self {
            Self::Numbers(all) => [all[index], 0.0],
            Self::Complex(all) => [all[2 * index], all[2 * index + 1]],
            Self::Integers(all) => [all[index] as f64, 0.0],
            Self::Flags(all) => [all[index].into(), 0.0],
            Self::Texts(_) => [f64::NAN, 0.0],
        }
    }
}

/// A single value makes an array with no dimension, and a `Vec` makes one with one.
macro_rules! from_values {
    ($($item:ty => $variant:ident by $convert:expr;)*) => {$(
        impl From<$item> for Array {
            fn from(value: $item) -> Self {
                Self { shape: Vec::new(), ..vec![value].into() }
            }
        }

        impl From<Vec<$item>> for Array {
            fn from(values: Vec<$item>) -> Self {
                let shape = vec![values.len()];
                Self { shape, values: Values::$variant(values.into_iter().map($convert).collect()) }
            }
        }
    )*};
}

from_values! {
    f64 => Numbers by f64::from;
    u32 => Integers by i64::from;
    usize => Integers by |count| count as i64;
    bool => Flags by bool::from;
    &str => Texts by Box::from;
    String => Texts by Box::from;
    Box<str> => Texts by std::convert::identity;
}
