//! The files that `recover` takes.

use crate::catalogue::{Input, InputKind};

const OPERATOR: &str = "operator";

pub const INPUTS: &[Input] = &[
    Input::required(
        "A",
        "The M×N matrix, dense or sparse, real or complex: .npy, delimited text, Matrix Market, .mat or JSON. Leave it out if operator is set.",
        InputKind::ComplexMatrix,
    )
    .unless(OPERATOR),
    Input::required(
        "y",
        "The measurements, real or complex. With A: M of them, or M×K for K problems. With an operator: an array, also as PNG or as BART's .cfl. Over HTTP, send a .cfl and its .hdr as this part twice, or as one zip.",
        InputKind::Array,
    )
    .also_called(&["kspace", "k_space", "ksp", "kdata"]),
    Input::optional(
        "data",
        "A .mat or .npz file that holds both A and y, in their place. With an operator, it holds y and any of the operator's parts.",
        InputKind::Bundle,
    ),
    Input::optional(
        "noise",
        "A variance for each measurement, in place of one for all.",
        InputKind::Vector,
    ),
    of_operator("mask", "Has x's shape, and is not 0 where y was measured."),
    of_operator("rows", "In place of mask: where each entry of y was measured, counting from 0."),
    of_operator("sensitivities", "For fourier: a map of x's shape for each coil, coils first.")
        .also_called(&["sens", "smaps", "maps", "mps", "csm"]),
    of_operator(
        "permutation",
        "For hadamard and dct: the order in which x's entries are transformed, counting from 0.",
    )
    .also_called(&["perm"]),
    of_operator("kernel", "For convolution: the point-spread function.").also_called(&["psf"]),
];

const fn of_operator(name: &'static str, meaning: &'static str) -> Input {
    Input::optional(name, meaning, InputKind::Array).only_with(OPERATOR)
}
