//! NumPy's `.npz`, which is a zip archive of `.npy` files, or such an archive of BART's pairs.

use std::io::Cursor;

use zip::ZipArchive;
use zip::result::ZipError;

use super::{MAX_VARIABLES, Read, Variable, cfl, npy, scipy, unreadable};
use crate::parameter::{Refusal, excerpt};

pub type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

pub fn damaged(error: ZipError) -> Refusal {
    unreadable(format!("It is a truncated or damaged zip archive: {error}."))
}

pub fn is_zip(bytes: &[u8]) -> bool {
    matches!(bytes, [b'P', b'K', 3 | 5, ..])
}

pub(super) fn variables(bytes: &[u8]) -> Read<Vec<Variable<'_>>> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    if scipy::is_sparse_matrix(&archive) {
        let load = Box::new(move || scipy::read(&mut archive));
        return Ok(vec![Variable { name: String::new(), shape: None, load }]);
    }
    let mut variables = Vec::new();
    for index in 0..archive.len().min(MAX_VARIABLES) {
        let mut own = archive.clone();
        let mut file = archive.by_index(index).map_err(damaged)?;
        let path = String::from_utf8_lossy(file.name_raw()).into_owned();
        if let Some(name) = path.strip_suffix(".npy") {
            // What is wrong with a variable matters only if it is the one that is wanted.
            let numeric =
                npy::read_header(&mut file).ok().filter(|header| npy::element(header).is_ok());
            let shape = numeric.as_ref().map(npy::shape_of);
            let load = Box::new(move || npy::read(&mut own.by_index(index).map_err(damaged)?));
            variables.push(Variable { name: name.into(), shape, load });
        } else if let Some(stem) = path.strip_suffix(".cfl") {
            variables.extend(pair(own, index, stem));
        }
    }
    if variables.is_empty() {
        return Err(unreadable(
            "It is a zip archive with no .npy or .cfl file in it. If it is a spreadsheet, save it as CSV.",
        ));
    }
    Ok(variables)
}

/// The `.cfl` at `index`, with the header of the same name.
fn pair<'a>(mut archive: Archive<'a>, index: usize, stem: &str) -> Option<Variable<'a>> {
    // macOS adds a file of its own, whose name starts so, for each that it packs.
    let name = stem.rsplit('/').next().filter(|name| !name.starts_with("._"))?.to_owned();
    let shape = archive.by_name(&format!("{stem}.hdr")).ok().and_then(cfl::dimensions);
    let (sides, lack) = (
        shape.clone(),
        format!("It has {0}.cfl, but no {0}.hdr from BART. Pack both.", excerpt(&name)),
    );
    let load = Box::new(move || {
        let mut data = archive.by_index(index).map_err(damaged)?;
        let bytes = data.size();
        cfl::read(&mut data, bytes, &sides.ok_or_else(|| unreadable(lack))?)
    });
    Some(Variable { name, shape, load })
}
