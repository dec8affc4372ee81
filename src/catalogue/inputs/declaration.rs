//! How a tool declares an input.

use crate::data::Weights;
use crate::parameter::{Refusal, Settings};

#[derive(Clone, Copy)]
pub struct Input {
    pub name: &'static str,
    pub meaning: &'static str,
    pub kind: InputKind,
    pub is_required: bool,
    /// An option that takes its place.
    pub replaced_by: Option<&'static str>,
    /// An option without which it means nothing.
    pub needs: Option<&'static str>,
    /// What else its variable is often called in a file of several.
    pub aliases: &'static [&'static str],
}

#[derive(Clone, Copy)]
pub enum InputKind {
    Matrix,
    /// Real or complex.
    ComplexMatrix,
    /// A row or a column.
    Vector,
    /// Of any number of dimensions, real or complex. After a matrix, it has a row for each of that one's.
    Array,
    /// With what its weights will be used for.
    Graph(fn(&Settings) -> Weights),
    /// A vector with a number for each node of the graph that is declared before it.
    NodeValues,
    /// A file that holds all the required inputs in their place, and any that need an option.
    Bundle,
    /// A matrix, or a table whose columns have names and may hold text and gaps.
    Frame,
    /// A vector that may have gaps, with an entry for each row of the frame before it.
    Series,
    /// In place of the required inputs: one frame, or a bundle of them.
    FrameOrBundle,
}

impl InputKind {
    /// Whether it takes the place of the required inputs.
    pub fn stands_alone(self) -> bool {
        matches!(self, Self::Bundle | Self::FrameOrBundle)
    }

    /// Whether a tool takes it as a frame.
    pub fn is_frame(self) -> bool {
        matches!(self, Self::Frame | Self::Series | Self::FrameOrBundle)
    }
}

impl Input {
    pub const fn required(name: &'static str, meaning: &'static str, kind: InputKind) -> Self {
        Self { is_required: true, ..Self::optional(name, meaning, kind) }
    }

    pub const fn optional(name: &'static str, meaning: &'static str, kind: InputKind) -> Self {
        Self {
            name,
            meaning,
            kind,
            is_required: false,
            replaced_by: None,
            needs: None,
            aliases: &[],
        }
    }

    pub const fn unless(self, option: &'static str) -> Self {
        Self { replaced_by: Some(option), ..self }
    }

    pub const fn only_with(self, option: &'static str) -> Self {
        Self { needs: Some(option), ..self }
    }

    pub const fn also_called(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
    }

    /// Whether it is one array, of any kind.
    pub fn is_array(&self) -> bool {
        !matches!(self.kind, InputKind::Graph(_) | InputKind::NodeValues)
            && !self.kind.stands_alone()
    }

    /// Whether it can be given, if `has` says which options are.
    pub fn applies(&self, has: impl Fn(&str) -> bool) -> bool {
        !self.replaced_by.is_some_and(&has) && self.needs.is_none_or(&has)
    }

    /// Names it in a refusal that speaks of "it".
    pub fn blame(&self, refusal: Refusal) -> Refusal {
        Refusal::new(refusal.reason, self.name, format!("{}: {refusal}", self.name))
    }
}
