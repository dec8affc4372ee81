//! From a user's table to the predictors and the response.

use crate::catalogue::{Input, InputKind, Inputs, ToolRequest};
use crate::data::Matrix;
use crate::parameter::{Parameter, Refusal, Settings};

pub const INPUTS: &[Input] = &[
    Input::required("X", "The predictors.", InputKind::Matrix),
    Input::required("y", "The response.", InputKind::Vector),
    Input::optional("data", "Both.", InputKind::Bundle),
];

pub const PARAMETERS: &[Parameter] = &[];

pub struct Variables {
    pub x: Matrix,
    pub y: Vec<f64>,
    pub names: Vec<Box<str>>,
}

pub fn check(_: &ToolRequest) -> Result<(), Refusal> {
    Ok(())
}

pub fn read(_: &Settings, inputs: &mut Inputs) -> Result<Variables, Refusal> {
    let x = inputs.take_matrix("X").expect("a required input");
    let y = inputs.take_matrix("y").and_then(|y| y.to_vector()).unwrap_or_default();
    let names = (0..x.shape()[1]).map(|column| column.to_string().into()).collect();
    Ok(Variables { x, y, names })
}
