//! BART's pairs of files.

use std::path::PathBuf;

use phaseline::catalogue::{Inputs, find_tool};
use phaseline::data::Origin;
use phaseline::parameter::Refusal;
use phaseline::parse::{Pairs, read_tool_request};
use phaseline::read::Parts;

use super::support::{array_file, array_path, assert_refused, counting, image};

fn read(files: Vec<(&'static str, PathBuf)>, options: &str) -> Result<Inputs, Refusal> {
    let (parts, pairs) = (Parts(files), Pairs::from_words(options.split_whitespace())?);
    parts.read(&read_tool_request(find_tool("recover").unwrap(), pairs, parts.names())?)
}

fn as_y(path: impl Into<PathBuf>) -> Result<Inputs, Refusal> {
    read(vec![("y", path.into())], "operator=fourier")
}

#[test]
fn a_pair_is_found_by_any_of_its_names_and_its_coils_come_first() {
    for (name, shape, has_coils) in [
        ("coils.cfl", [2, 3, 4], true),
        ("coils.hdr", [2, 3, 4], true),
        ("coils", [2, 3, 4], true),
        ("coils.zip", [2, 3, 4], true),
        ("slab", [1, 3, 4], false),
    ] {
        let y = as_y(array_path(name)).unwrap().take_tensor("y").unwrap();
        assert_eq!((y.shape, y.origin), (shape.into(), Origin::Cfl { has_coils }), "{name}");
        assert_eq!(y.values, counting(shape.iter().product(), 2), "{name}");
    }
}

#[test]
fn as_a_matrix_it_is_its_two_long_sides() {
    let files = ["A", "y"].map(|name| (name, array_path("slab").into()));
    let (real, imaginary) = read(files.into(), "").unwrap().take_complex_matrix("A").unwrap();
    assert_eq!((real.shape(), imaginary.unwrap().into_dense()[(1, 2)]), ([3, 4], -12.0));
}

#[test]
fn a_pair_that_is_not_whole_or_has_more_dimensions_is_refused() {
    assert_refused(as_y(array_path("maps")), "bart slice 4 0 IN OUT");
    assert_refused(image(array_file("coils.cfl"), ""), "-F y=@k.cfl -F y=@k.hdr");
    assert_refused(image(array_file("coils.hdr"), ""), "header without its .cfl");

    let folder = tempfile::tempdir().unwrap();
    let [data, header] = ["k.cfl", "k.hdr"].map(|name| folder.path().join(name));
    std::fs::write(&data, array_file("slab.cfl")).unwrap();
    assert_refused(as_y(&data), "without its header");
    std::fs::write(&header, array_file("coils.hdr")).unwrap();
    assert_refused(as_y(&data), "takes 192 bytes, but it has 96");
}
