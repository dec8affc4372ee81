//! A request to a tool: valid options, and the files that go with them.

use std::fs::File;
use std::io::Read;
use std::path::PathBuf;

use super::{MAX_ITERATIONS, MAX_UPLOAD_BYTES, SEED, Task, Tool};
use crate::input::{Axes, Pairs, list, read_setting};
use crate::models::{Reason, Refusal, Setting};

pub struct Order {
    pub tool: &'static Tool,
    /// In declared order, with defaults filled in.
    pub settings: Vec<(&'static str, Setting)>,
    pub parts: Vec<&'static str>,
}

impl Order {
    pub fn read(
        tool: &'static Tool,
        mut pairs: Pairs,
        parts: Vec<&'static str>,
    ) -> Result<Self, Refusal> {
        let options = tool.options.iter().map(|option| option.name);
        let files = tool.parts.iter().map(|part| part.name).filter(|name| !tool.has_option(name));
        pairs.allow_only(&files.chain(options).collect::<Vec<_>>(), tool.name)?;
        let mut settings = Vec::new();
        for option in tool.options {
            let setting = match pairs.take(option.name) {
                Some(input) => Some(read_setting(
                    option,
                    &input,
                    Axes::Refused("Send one request for each value."),
                )?),
                None => option.default_setting(),
            };
            settings.extend(setting.map(|setting| (option.name, setting)));
        }
        if let Some(name) = pairs.names().next() {
            let detail = format!(
                "{name} is a file. Send it as a part of the form, as in curl -F {name}=@FILE."
            );
            return Err(Refusal::new(Reason::InvalidValue, name, detail));
        }
        if let Some(&(name, _)) = settings.iter().find(|(name, _)| parts.contains(name)) {
            return Err(Refusal::new(
                Reason::RepeatedParameter,
                name,
                format!("{name} is given twice. Give it once."),
            ));
        }
        let order = Self { tool, settings, parts };
        order.check_form()?;
        (tool.check)(&order)?;
        Ok(order)
    }

    fn check_form(&self) -> Result<(), Refusal> {
        let forms = self.tool.forms;
        let ways: Vec<_> = forms.iter().map(|form| list(form, "and")).collect();
        let needs = format!("{} needs {}", self.tool.name, ways.join(", or "));
        let mut begun =
            forms.iter().filter(|form| form.iter().any(|name| self.parts.contains(name)));
        let form = begun.next().unwrap_or(&forms[0]);
        if let Some(other) = begun.next() {
            return Err(Refusal::new(
                Reason::ConflictingParameters,
                other[0],
                format!("{needs}, but not both."),
            ));
        }
        match form.iter().find(|name| !self.parts.contains(name)) {
            Some(name) => Err(Refusal::new(
                Reason::MissingParameter,
                name,
                format!("{needs}, and {name} is missing."),
            )),
            None => Ok(()),
        }
    }

    fn setting(&self, name: &str) -> Option<&Setting> {
        self.settings.iter().find(|(key, _)| *key == name).map(|(_, setting)| setting)
    }

    /// Whether it is there as a part, or as an option that is not at rest.
    pub fn uses(&self, name: &str) -> bool {
        self.parts.contains(&name)
            || self.setting(name).is_some_and(|setting| *setting != Setting::Flag(false))
    }

    pub fn number(&self, name: &str) -> Option<f64> {
        match *self.setting(name)? {
            Setting::Number(number) => Some(number),
            Setting::Integer(integer) => Some(integer as f64),
            _ => None,
        }
    }

    pub fn flag(&self, name: &str) -> Option<bool> {
        self.setting(name).map(|setting| *setting == Setting::Flag(true))
    }

    pub fn seed(&self) -> u64 {
        self.number(SEED.name).unwrap_or_default() as u64
    }

    pub fn max_iterations(&self) -> usize {
        self.number(MAX_ITERATIONS.name).unwrap_or_default() as usize
    }

    /// `takes` says whether the algorithm at a position among `names` uses an option.
    pub fn refuse_unused(
        &self,
        names: &[&str],
        takes: impl Fn(usize, &str) -> bool,
    ) -> Result<(), Refusal> {
        let chosen = self.choice("algorithm");
        let takers = |option: &str| {
            (0..names.len())
                .filter(|&algorithm| takes(algorithm, option))
                .map(|algorithm| names[algorithm])
                .collect::<Vec<_>>()
        };
        let mut options = self.tool.options.iter().map(|option| option.name);
        let Some(name) = options.find(|name| self.uses(name) && !takers(name).contains(&chosen))
        else {
            return Ok(());
        };
        let detail = format!(
            "{chosen} does not use {name}. Leave it out, or set algorithm to {}.",
            list(&takers(name), "or")
        );
        Err(Refusal::new(Reason::ConflictingParameters, name, detail))
    }

    pub fn choice(&self, name: &str) -> &'static str {
        if let Some(Setting::Choice(choice)) = self.setting(name) { choice } else { "" }
    }

    pub fn prepare(&self, parts: &Parts) -> Result<Task, Refusal> {
        (self.tool.prepare)(self, parts)
    }
}

/// Where each part's file is.
pub struct Parts(pub Vec<(&'static str, PathBuf)>);

impl Parts {
    /// Gives a part's bytes to `parse`, and blames the part for whatever goes wrong.
    pub fn read<T>(
        &self,
        name: &str,
        parse: impl FnOnce(&[u8]) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let path = &self.0.iter().find(|(part, _)| *part == name).expect("a part that was given").1;
        let too_large = || {
            Refusal::new(Reason::TooLarge, name, format!("{name} is over the limit of 520 MiB."))
        };
        if path.metadata().is_ok_and(|file| file.len() > MAX_UPLOAD_BYTES) {
            return Err(too_large());
        }
        let mut bytes = Vec::new();
        let read = File::open(path)
            .and_then(|file| file.take(MAX_UPLOAD_BYTES + 1).read_to_end(&mut bytes));
        match read {
            Ok(length) if length as u64 > MAX_UPLOAD_BYTES => Err(too_large()),
            Ok(_) => parse(&bytes).map_err(|refusal| {
                Refusal::new(refusal.reason, name, format!("{name}: {refusal}"))
            }),
            Err(error) => Err(Refusal::new(
                Reason::Unreadable,
                name,
                format!("Cannot read {name} from {}: {error}.", path.display()),
            )),
        }
    }
}
