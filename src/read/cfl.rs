//! BART's `.cfl`: complex singles in column-major order, whose dimensions are in a `.hdr` beside it.

use std::fs::File;
use std::io::{self, Read as _};
use std::path::{Path, PathBuf};

use super::binary::{Class, Element, expect_end};
use super::size::checked_size;
use super::text::{all_lines, decode};
use super::{Parsed, Read, Stored, invalid, unreadable};
use crate::data::{Origin, Scalar, Tensor, shape_text};
use crate::parameter::Refusal;

/// BART's dimensions are three of space, the coils, the sets of maps, and then time and the like.
const COILS: usize = 3;
const MAPS: usize = 4;
/// The dimensions come first, and only the command that wrote the file follows.
const HEADER_BYTES: u64 = 4096;
const SINGLE: Element = Element { class: Class::Float, bytes: 4, is_big_endian: false };

pub fn how_to_send(name: &str) -> String {
    format!(
        "Keep the .cfl and the .hdr in one folder under one name. Over HTTP, send both, as in -F {name}=@k.cfl -F {name}=@k.hdr, or a zip of the two."
    )
}

pub fn missing_cfl_header(name: &str) -> Refusal {
    unreadable(format!("It is a .cfl without its header from BART. {}", how_to_send(name)))
}

pub fn missing_data(name: &str) -> Refusal {
    unreadable(format!("It is BART's header without its .cfl. {}", how_to_send(name)))
}

/// `start` is enough of a file to hold its first lines.
pub fn is_cfl_header(start: &[u8]) -> bool {
    dimensions(start).is_some()
}

/// `None` for anything but a header.
pub fn dimensions(header: impl io::Read) -> Option<Vec<usize>> {
    let mut start = Vec::new();
    header.take(HEADER_BYTES).read_to_end(&mut start).ok()?;
    let text = decode(&start);
    let mut lines = all_lines(&text).map(|(_, line)| line.trim());
    lines.next().filter(|&line| line == "# Dimensions")?;
    let sides = lines.next()?.split_whitespace().map(|side| side.parse().ok()).collect();
    // More numbers would make it a table under a comment.
    if lines.next().is_none_or(|line| line.starts_with('#')) { sides } else { None }
}

/// Where the header of data with no extension is, as an upload's are.
pub fn header_beside(data: &Path) -> PathBuf {
    data.with_added_extension("hdr")
}

/// The data's file and their dimensions, if `path` is either of a pair or the name that they share.
pub fn find_pair(path: &Path, name: &str) -> Read<Option<(PathBuf, Vec<usize>)>> {
    let sides = |header: PathBuf| dimensions(File::open(header).ok()?);
    let named = path.with_added_extension("cfl");
    let (data, sides) = match path.extension().and_then(|extension| extension.to_str()) {
        Some("cfl") => (path.into(), sides(path.with_extension("hdr"))),
        Some("hdr") => (path.with_extension("cfl"), sides(path.into())),
        _ if named.exists() && !path.is_file() => (named, sides(header_beside(path))),
        _ if named.exists() => return Ok(None),
        _ => (path.into(), sides(header_beside(path))),
    };
    let is_cfl = data.extension().is_some_and(|extension| extension == "cfl");
    match sides {
        Some(sides) if data.exists() => Ok(Some((data, sides))),
        Some(_) => Err(missing_data(name)),
        None if is_cfl && data.exists() => Err(missing_cfl_header(name)),
        None => Ok(None),
    }
}

/// `bytes` is the length of the data.
pub fn read(data: &mut dyn io::Read, bytes: u64, sides: &[usize]) -> Read<Parsed> {
    if let Some((axis, side)) = sides.iter().enumerate().skip(MAPS).find(|&(_, &side)| side > 1) {
        let cause =
            if axis == MAPS { ", or make one set of maps with bart ecalib -m1" } else { "" };
        return Err(invalid(format!(
            "Its dimension {axis}, counting from 0, is {side} long, but only the three of space and the coils may be over 1. Take one with bart slice {axis} 0 IN OUT{cause}."
        )));
    }
    let entries = checked_size(sides, Scalar::Complex)?;
    let space = &sides[..sides.len().min(COILS)];
    let mut shape = space[..=space.iter().rposition(|&side| side > 1).unwrap_or(0)].to_vec();
    let coils = sides.get(COILS).filter(|&&coils| coils > 1);
    shape.extend(coils);
    let needed = 2 * SINGLE.bytes * entries;
    if bytes != needed as u64 {
        return Err(unreadable(format!(
            "Its header says {}, which takes {needed} bytes, but it has {bytes}. It is truncated, or the header is another file's.",
            shape_text(&shape)
        )));
    }
    let values = SINGLE.read(data, 2 * entries)?;
    expect_end(data, 0)?;
    let origin = Origin::Cfl { has_coils: coils.is_some() };
    Ok(Stored::ByColumns(Tensor { shape, values, scalar: Scalar::Complex, origin }).into())
}
