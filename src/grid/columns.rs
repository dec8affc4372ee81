//! A tile's results, one array of bytes for each field.
//!
//! The encoding is NumPy's, and is also what the store keeps: little-endian
//! doubles with NaN for "undefined", a byte 0 or 1 for a flag, and a signed byte
//! for a category, with −1 for none.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Number,
    /// Kept as a double, so that it can be undefined.
    Integer,
    Flag,
    Category(Vec<String>),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Field {
    pub name: String,
    pub kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value {
    Number(f64),
    Flag(bool),
    Category(i8),
}

impl Kind {
    pub fn width(&self) -> usize {
        match self {
            Self::Number | Self::Integer => 8,
            Self::Flag | Self::Category(_) => 1,
        }
    }

    /// The value in a cell that has no answer.
    pub fn undefined(&self) -> Value {
        match self {
            Self::Number | Self::Integer => Value::Number(f64::NAN),
            Self::Flag => Value::Flag(false),
            Self::Category(_) => Value::Category(-1),
        }
    }

    #[inline]
    pub fn read(&self, column: &[u8], cell: usize) -> Value {
        match self {
            Self::Number | Self::Integer => {
                Value::Number(f64::from_le_bytes(column.as_chunks().0[cell]))
            }
            Self::Flag => Value::Flag(column[cell] != 0),
            Self::Category(_) => Value::Category(column[cell].cast_signed()),
        }
    }

    /// The shortest text that reads back as the same number.
    #[inline]
    pub fn spell<'a>(&self, number: f64, digits: &'a mut zmij::Buffer) -> &'a str {
        let text = digits.format(number);
        if matches!(self, Self::Integer) { text.trim_end_matches(".0") } else { text }
    }

    pub fn has_labels(&self) -> bool {
        matches!(self, Self::Flag | Self::Category(_))
    }

    /// In the order of the values that they stand for.
    pub fn labels(&self) -> Vec<&str> {
        match self {
            Self::Number | Self::Integer => Vec::new(),
            Self::Flag => vec!["false", "true"],
            Self::Category(labels) => labels.iter().map(String::as_str).collect(),
        }
    }

    pub fn label(&self, category: i8) -> Option<&str> {
        let Self::Category(labels) = self else { return None };
        labels.get(usize::try_from(category).ok()?).map(String::as_str)
    }
}

impl Value {
    #[inline(always)]
    pub fn append_to(self, column: &mut Vec<u8>) {
        match self {
            Self::Number(number) => column.extend_from_slice(&number.to_le_bytes()),
            Self::Flag(flag) => column.push(flag.into()),
            Self::Category(category) => column.push(category.cast_unsigned()),
        }
    }

    /// Its bytes, and zeros up to eight.
    #[inline(always)]
    fn word(self) -> [u8; 8] {
        match self {
            Self::Number(number) => number.to_le_bytes(),
            Self::Flag(flag) => u64::from(flag).to_le_bytes(),
            Self::Category(category) => u64::from(category.cast_unsigned()).to_le_bytes(),
        }
    }

    /// A column that holds this value in every cell.
    pub fn repeated(self, cells: usize) -> Vec<u8> {
        let mut one = Vec::new();
        self.append_to(&mut one);
        one.repeat(cells)
    }
}

/// The columns of one tile. The last field is the flag `converged`.
#[derive(Debug, PartialEq)]
pub struct Columns {
    pub bytes: Vec<Vec<u8>>,
    pub unconverged: usize,
    undefined: Vec<Value>,
}

impl Columns {
    pub fn with_capacity(fields: &[Field], cells: usize) -> Self {
        Self {
            bytes: fields
                .iter()
                .map(|field| Vec::with_capacity(cells * field.kind.width()))
                .collect(),
            unconverged: 0,
            undefined: fields.iter().map(|field| field.kind.undefined()).collect(),
        }
    }

    /// Appends a cell: every field but `converged`, or `None` if it did not converge.
    #[inline(always)]
    pub fn push<const N: usize>(&mut self, cell: Option<[Value; N]>) {
        let Some(values) = cell else { return self.push_unconverged() };
        assert_eq!(self.bytes.len(), N + 1, "a cell has one value for each declared field");
        for (column, value) in self.bytes.iter_mut().zip(values) {
            value.append_to(column);
        }
        Value::Flag(true).append_to(&mut self.bytes[N]);
    }

    /// `push` for at most `MOST` cells, which is several times as quick. Long columns lie at the same
    /// places of the processor's cache, and evict one another if they are written in turn.
    #[inline(always)]
    pub fn push_all<const MOST: usize, const N: usize>(
        &mut self,
        cells: impl Iterator<Item = Option<[Value; N]>>,
    ) {
        assert_eq!(self.bytes.len(), N + 1, "a cell has one value for each declared field");
        let undefined: [Value; N] = std::array::from_fn(|field| self.undefined[field]);
        let (mut words, mut flags, mut count) = ([[[0; 8]; MOST]; N], [1; MOST], 0);
        for cell in cells {
            let mut write = |values: [Value; N]| {
                for (column, value) in words.iter_mut().zip(values) {
                    column[count] = value.word();
                }
            };
            if let Some(values) = cell {
                write(values);
            } else {
                write(undefined);
                flags[count] = 0;
                self.unconverged += 1;
            }
            count += 1;
        }
        for ((column, words), kind) in self.bytes.iter_mut().zip(&words).zip(undefined) {
            match kind {
                Value::Number(_) => column.extend_from_slice(words[..count].as_flattened()),
                _ => column.extend(words[..count].iter().map(|word| word[0])),
            }
        }
        self.bytes[N].extend_from_slice(&flags[..count]);
    }

    /// Appends one of another's cells.
    pub fn copy_cell(&mut self, other: &Self, cell: usize, fields: &[Field]) {
        for ((own, column), field) in self.bytes.iter_mut().zip(&other.bytes).zip(fields) {
            let width = field.kind.width();
            own.extend_from_slice(&column[cell * width..][..width]);
        }
        self.unconverged += usize::from(other.bytes[fields.len() - 1][cell] == 0);
    }

    /// A tile of so many cells, from its columns end to end. `None` if they have another size.
    pub fn split(mut bytes: &[u8], fields: &[Field], cells: usize) -> Option<Self> {
        let mut columns = Self::with_capacity(fields, cells);
        for (column, field) in columns.bytes.iter_mut().zip(fields) {
            column.extend_from_slice(bytes.split_off(..cells * field.kind.width())?);
        }
        columns.unconverged = columns.bytes.last()?.iter().filter(|&&flag| flag == 0).count();
        bytes.is_empty().then_some(columns)
    }

    #[cold]
    fn push_unconverged(&mut self) {
        self.unconverged += 1;
        for (column, value) in self.bytes.iter_mut().zip(&self.undefined) {
            value.append_to(column);
        }
    }
}
