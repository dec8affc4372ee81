//! A `.mat` or `.npz` file, and which of its variables is meant.

use super::{Parsed, Read, Wanted, foreign, invalid, mat, npz};
use crate::catalogue::Input;
use crate::parameter::{excerpt, list};

/// A named array, not yet read.
pub(super) struct Variable<'a> {
    pub name: String,
    /// `None` if it is not known to be numeric.
    pub shape: Option<Vec<usize>>,
    pub load: Box<dyn FnOnce() -> Read<Parsed> + 'a>,
}

impl Variable<'_> {
    fn long_sides(&self) -> usize {
        self.shape.iter().flatten().filter(|&&side| side > 1).count()
    }

    /// By its name or an alias. A single number called `rows` is no list of them.
    fn is_for(&self, input: &Input) -> bool {
        let mut names = [&input.name].into_iter().chain(input.aliases);
        self.long_sides() > 0 && names.any(|name| name.eq_ignore_ascii_case(&self.name))
    }
}

pub struct Bundle<'a> {
    variables: Vec<Variable<'a>>,
    /// The tool's, whose names tell what a variable is for.
    inputs: &'a [Input],
    /// Whether none has been taken yet.
    is_whole: bool,
}

impl<'a> Bundle<'a> {
    /// `None` for a file of another kind.
    pub fn open(bytes: &'a [u8], inputs: &'a [Input]) -> Read<Option<Self>> {
        foreign::refuse(bytes)?;
        let variables = match bytes {
            _ if npz::is_zip(bytes) => npz::variables(bytes)?,
            _ if mat::is_version_5(bytes) => mat::version_5::variables(bytes)?,
            _ if mat::is_version_4(bytes) => mat::version_4::variables(bytes)?,
            _ => return Ok(None),
        };
        Ok(Some(Self { variables, inputs, is_whole: true }))
    }

    /// The variable with this name or, failing that, the only one that could be meant.
    pub fn take(&mut self, name: &str, wanted: Wanted) -> Read<Parsed> {
        let with_sides = |sides| self.only(|variable| variable.long_sides() == sides);
        let is_for = |variable: &Variable, is_own: bool| {
            self.inputs.iter().any(|input| (input.name == name) == is_own && variable.is_for(input))
        };
        let unclaimed = || {
            self.only(|variable| is_for(variable, true)).or_else(|| {
                self.only(|variable| variable.long_sides() > 0 && !is_for(variable, false))
            })
        };
        let index = self
            .only(|variable| variable.name == name)
            .or_else(|| self.only(|variable| variable.name.eq_ignore_ascii_case(name)))
            .or_else(|| match wanted {
                Wanted::Matrix => with_sides(2),
                Wanted::Vector => with_sides(1),
                Wanted::Columns => with_sides(1).or_else(unclaimed),
                Wanted::Array => unclaimed(),
            })
            .or_else(|| self.only(|_| self.is_whole));
        let Some(index) = index else {
            let others = self.names(|_| true).unwrap_or("nothing else".into());
            return Err(invalid(format!(
                "It has no variable {name}, but {others}. Save the one you mean as {name}."
            )));
        };
        self.load(index, name)
    }

    /// The variable that is named for an input that may be left out.
    pub(super) fn take_if_named(&mut self, input: &Input) -> Option<Read<Parsed>> {
        let is_single =
            |variable: &Variable| variable.shape.is_some() && variable.long_sides() == 0;
        let index = self
            .only(|variable| variable.name == input.name && !is_single(variable))
            .or_else(|| self.only(|variable| variable.is_for(input)));
        if let Some(index) = index {
            return Some(self.load(index, input.name));
        }
        let several = self.names(|variable| variable.is_for(input))?;
        let detail =
            format!("It could be any of {several}. Save the one you mean as {}.", input.name);
        Some(Err(invalid(detail)))
    }

    /// The arrays that have not been taken, if there are any.
    pub(super) fn unused(&self) -> Option<String> {
        self.names(|variable| variable.long_sides() > 0)
    }

    fn only(&self, test: impl Fn(&Variable) -> bool) -> Option<usize> {
        let mut matches = (0..self.variables.len()).filter(|&index| test(&self.variables[index]));
        matches.next().filter(|_| matches.next().is_none())
    }

    fn load(&mut self, index: usize, meant: &str) -> Read<Parsed> {
        let Variable { name, load, .. } = self.variables.remove(index);
        self.is_whole = false;
        let mut array = load()?;
        if name != meant && !name.is_empty() {
            array.notes.push(format!("It is the variable {}.", excerpt(&name)));
        }
        Ok(array)
    }

    /// The first few, for a message.
    fn names(&self, test: impl Fn(&Variable) -> bool) -> Option<String> {
        let named = self.variables.iter().filter(|variable| !variable.name.is_empty());
        let names: Vec<_> = named
            .filter(|variable| test(variable))
            .take(10)
            .map(|one| excerpt(&one.name))
            .collect();
        let names: Vec<_> = names.iter().map(String::as_str).collect();
        (!names.is_empty()).then(|| list(&names, "and"))
    }
}
