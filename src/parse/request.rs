//! Checking pairs against the declaration of a model or a tool.

use serde_json::value::RawValue;

use super::axis::rounded;
use super::{Pairs, Typed};
use crate::catalogue::{Catalogue, Model, Request, Tool, ToolRequest};
use crate::grid::Axis;
use crate::parameter::{
    Domain, Interval, NAMED_SIGNALS, Parameter, Reason, Refusal, Setting, Settings, excerpt, hint,
    list, list_with_decimal_points, numeral, with_decimal_point,
};

/// Names that say how to present a result. No model has a parameter with one of them.
pub const RESULT_OPTIONS: &[&str] = &[
    "format",
    "fields",
    "partial",
    "per_trial",
    "color_scale",
    "vmin",
    "vmax",
    "width",
    "height",
    "title",
    "transpose",
    "plot",
    "at",
    "panels",
];

#[derive(Clone, Copy)]
pub enum Axes {
    Allowed,
    /// Only a point will do; the text says where a grid goes instead.
    Refused(&'static str),
}

pub fn find_model(catalogue: Catalogue, name: &str) -> Result<&'static Model, Refusal> {
    catalogue.iter().copied().find(|model| model.name == name).ok_or_else(|| {
        let names: Vec<_> = catalogue.iter().map(|model| model.name).collect();
        let (hint, all) = (hint(name, names.iter().copied()), list(&names, "and"));
        let detail =
            format!("There is no model \"{}\".{hint} The models are {all}.", excerpt(name));
        Refusal::new(Reason::UnknownModel, "model", detail)
    })
}

pub fn read_request(
    catalogue: Catalogue,
    mut pairs: Pairs,
    axes: Axes,
) -> Result<Request, Refusal> {
    let model = match pairs.take("model") {
        Some(name) => find_model(catalogue, name.text())?,
        None => catalogue[0],
    };
    read_request_for(catalogue, model, pairs, axes)
}

pub fn read_request_for(
    catalogue: Catalogue,
    model: &'static Model,
    mut pairs: Pairs,
    axes: Axes,
) -> Result<Request, Refusal> {
    refuse_unknown_names(catalogue, model, &pairs)?;
    let settings = read_settings(model.parameters, &mut pairs, axes)?;
    for group in model.required {
        let given = settings.iter().map(|(name, _)| name).filter(|name| group.contains(name));
        require_one(model, group, &given.collect::<Vec<_>>())?;
    }
    Request::new(model, settings)
}

/// `given` names the inputs that come with the request.
pub fn read_tool_request(
    tool: &'static Tool,
    mut pairs: Pairs,
    given: Vec<&'static str>,
) -> Result<ToolRequest, Refusal> {
    let inputs =
        tool.inputs.iter().map(|input| input.name).filter(|name| !tool.has_parameter(name));
    let known: Vec<_> =
        inputs.chain(tool.parameters.iter().map(|parameter| parameter.name)).collect();
    pairs.allow_only(&known, tool.name)?;
    for input in tool.inputs.iter().filter(|input| tool.has_parameter(input.name)) {
        if let Some(decimal) =
            pairs.get(input.name).and_then(|value| with_decimal_point(value.text()))
        {
            return Err(decimal_or_file(input.name, &decimal));
        }
    }
    let settings = read_settings(
        &tool.parameters,
        &mut pairs,
        Axes::Refused("Send one request for each value."),
    )?;
    if let Some(name) = pairs.names().next() {
        let detail =
            format!("{name} is a file. Send it as a part of the form, as in curl -F {name}=@FILE.");
        return Err(Refusal::new(Reason::InvalidValue, name, detail));
    }
    ToolRequest::new(tool, settings, given)
}

/// For a name that takes one number or a file.
fn decimal_or_file(name: &str, decimal: &str) -> Refusal {
    let detail = format!(
        "{name} is {}, which looks like a decimal comma. For one number, write {name}={decimal}. For two, send a file that holds {}.",
        decimal.replace('.', ","),
        decimal.replace('.', " ")
    );
    Refusal::new(Reason::InvalidValue, name, detail)
}

/// Takes these parameters' pairs, and fills in their defaults.
fn read_settings(
    parameters: &[Parameter],
    pairs: &mut Pairs,
    axes: Axes,
) -> Result<Settings, Refusal> {
    let mut settings = Settings::default();
    for parameter in parameters {
        let name = parameter.name;
        let default = (parameter.implied)(&settings).or_else(|| parameter.default_setting());
        settings = match (pairs.take(name), default) {
            (Some(input), _) => add_setting(settings, parameter, &input, axes)?,
            (None, Some(default)) => settings.with(name, default),
            (None, None) => settings,
        };
    }
    Ok(settings)
}

/// From the `params` of a job or a result.
pub fn reread_request(
    catalogue: Catalogue,
    model: &str,
    params: &RawValue,
) -> Result<Request, Refusal> {
    let pairs = Pairs::from_json(params.get().as_bytes())?;
    read_request_for(catalogue, find_model(catalogue, model)?, pairs, Axes::Allowed)
}

fn refuse_unknown_names(catalogue: Catalogue, model: &Model, pairs: &Pairs) -> Result<(), Refusal> {
    let names = model.parameters.iter().map(|parameter| parameter.name);
    let known: Vec<_> = ["model"].into_iter().chain(names).collect();
    pairs.allow_only(&known, model.name).map_err(|mut refusal| {
        let name = refusal.parameter.as_deref().unwrap_or_default();
        let others = catalogue.iter().filter(|other| other.parameter(name).is_some());
        let others: Vec<_> = others.map(|other| other.name).collect();
        let near_option = hint(name, RESULT_OPTIONS.iter().copied());
        if model.all_outputs().any(|output| output.name == name) {
            refusal.detail += &format!(" {name} is a field of its result.");
        } else if RESULT_OPTIONS.contains(&name) {
            refusal.detail += &format!(" {name} goes in the query of /grid or of a job's result.");
        } else if !others.is_empty() {
            refusal.detail += &format!(" For {name}, set model to {}.", list(&others, "or"));
        } else if hint(name, known.iter().copied()).is_empty() {
            refusal.detail += &near_option;
            if !near_option.is_empty() {
                refusal.detail += " That goes in the query of /grid or of a job's result.";
            }
        }
        refusal
    })
}

fn require_one(model: &Model, group: &[&str], given: &[&str]) -> Result<(), Refusal> {
    match given {
        [_] => Ok(()),
        [] => {
            let (names, example) = (list(group, "or"), model.point_example);
            let detail = format!("{} needs {names}, as in {example}.", model.name);
            Err(Refusal::new(Reason::MissingParameter, group[0], detail))
        }
        [_, second, ..] => {
            let detail = format!("Give only one of {}.", list(group, "and"));
            Err(Refusal::new(Reason::ConflictingParameters, second, detail))
        }
    }
}

fn add_setting(
    settings: Settings,
    parameter: &Parameter,
    input: &Typed,
    axes: Axes,
) -> Result<Settings, Refusal> {
    let name = parameter.name;
    let setting = match parameter.domain {
        Domain::Text => return Ok(settings.with_text(name, input.name(name)?)),
        Domain::Names => return Ok(settings.with_text(name, input.names(name)?)),
        Domain::Flag => Setting::Flag(input.flag(name)?),
        Domain::Choice(options) if input.is_list() => input.choices(name, options, axes)?,
        Domain::Signal if input.is_list() => input.choices(name, NAMED_SIGNALS, axes)?,
        Domain::Choice(options) => Setting::Choice(input.choice(name, options)?),
        Domain::Signal => input.signal(name)?,
        Domain::Number(interval) | Domain::Integer(interval) => {
            read_numbers(parameter, interval, input, axes)?
        }
    };
    Ok(settings.with(name, setting))
}

fn read_numbers(
    parameter: &Parameter,
    interval: Interval,
    input: &Typed,
    axes: Axes,
) -> Result<Setting, Refusal> {
    let Parameter { name, domain, .. } = *parameter;
    let is_integer = matches!(domain, Domain::Integer(_));
    let check = |value: f64, source: &str| {
        let reason =
            if interval.contains(value) { Reason::InvalidValue } else { Reason::OutOfRange };
        if reason == Reason::InvalidValue && !(is_integer && value.fract() != 0.0) {
            return Ok(value);
        }
        Err(Refusal::new(
            reason,
            name,
            format!("{name} must be {domain}, but {source} {}.", numeral(value)),
        ))
    };
    if !input.is_axis() {
        let number = check(input.number(name)?, "it is")?;
        return Ok(if is_integer {
            Setting::Integer(number as u64)
        } else {
            Setting::Number(number)
        });
    }
    let text = excerpt(input.text());
    let decimals = list_with_decimal_points(input.text()).filter(|_| !is_integer);
    let advice = decimals.map(|decimals| {
        format!("{text} looks like a decimal comma. For that, write {name}={}.", excerpt(&decimals))
    });
    match (axes, advice) {
        (Axes::Allowed, None) => {}
        (Axes::Allowed, Some(advice)) => {
            let detail = format!("{advice} For a list of whole numbers, write {name}=[{text}].");
            return Err(Refusal::new(Reason::InvalidAxis, name, detail));
        }
        (Axes::Refused(instead), advice) => {
            let detail = match advice {
                Some(advice) => format!(
                    "{name} takes one number here, and {advice} A list, [{text}], is an axis. {instead}"
                ),
                None => format!("{name} takes one number here, but {text} is an axis. {instead}"),
            };
            return Err(Refusal::new(Reason::AxisNotAllowed, name, detail));
        }
    }
    let axis = input.axis(name)?;
    // Only the inside of a range is ever rounded.
    let stated = match &axis {
        Axis::List(values) => values.to_vec(),
        _ if is_integer => vec![axis.value(0), axis.value(axis.count() - 1)],
        _ => axis.extremes(),
    };
    stated.into_iter().try_for_each(|value| check(value, "its axis includes").map(drop))?;
    Ok(Setting::Axis(if is_integer { rounded(name, axis)? } else { axis }))
}
