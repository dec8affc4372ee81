//! A part's file on the disk, within the limit on its size.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read as _};
use std::path::Path;

use flate2::read::MultiGzDecoder;

use super::binary::broken;
use super::meter::{claim, go_on};
use super::{Options, Parsed, Read, Wanted, cfl, mat, npy, npz, read_array};
use crate::catalogue::Input;
use crate::parameter::{Reason, Refusal};

pub const MAX_UPLOAD_BYTES: u64 = 520 << 20;
const GZIP: &[u8] = b"\x1f\x8b";

/// The input is blamed for whatever goes wrong.
#[derive(Clone, Copy)]
pub struct PartFile<'a> {
    pub input: &'a Input,
    pub path: &'a Path,
}

impl PartFile<'_> {
    /// Gives all its bytes to `parse`.
    pub fn parse<T>(self, parse: impl FnOnce(&[u8]) -> Read<T>) -> Result<T, Refusal> {
        self.parse_rest(self.open()?, parse)
    }

    /// The formats of large arrays are decoded as they are read, which saves a copy of the file.
    pub fn array(self, wanted: Wanted, options: Options) -> Result<Parsed, Refusal> {
        let (name, blame) = (self.input.name, |refusal| self.input.blame(refusal));
        if let Some((path, sides)) = cfl::find_pair(self.path, name).map_err(blame)? {
            let (mut reader, size) = PartFile { path: &path, ..self }.open()?;
            return cfl::read(&mut reader, size, &sides).map_err(blame);
        }
        let (mut reader, size) = self.open()?;
        if reader.fill_buf().map_err(|error| self.unread(&error))?.starts_with(npy::MAGIC) {
            return match wanted {
                Wanted::Matrix => npy::read_matrix(&mut reader, size).map_err(blame),
                Wanted::Vector | Wanted::Columns | Wanted::Array => {
                    npy::read(&mut reader).map_err(blame)
                }
            };
        }
        self.parse_rest((reader, size), |bytes| read_array(bytes, name, wanted, options))
    }

    /// With its size, which for a pipe is 0.
    fn open(self) -> Result<(BufReader<File>, u64), Refusal> {
        let file = File::open(self.path).map_err(|error| self.unread(&error))?;
        let size = file.metadata().map_or(0, |file| file.len());
        self.check_size(size).map(|()| (BufReader::new(file), size))
    }

    fn parse_rest<T>(
        self,
        (reader, size): (BufReader<File>, u64),
        parse: impl FnOnce(&[u8]) -> Read<T>,
    ) -> Result<T, Refusal> {
        claim(size as usize)?;
        let mut bytes = Vec::with_capacity(size as usize);
        read_in_steps(reader, &mut bytes, |_| go_on())?.map_err(|error| self.unread(&error))?;
        self.check_size(bytes.len() as u64)?;
        unpacked(bytes).and_then(|bytes| parse(&bytes)).map_err(|refusal| self.input.blame(refusal))
    }

    fn check_size(self, bytes: u64) -> Result<(), Refusal> {
        let name = self.input.name;
        if bytes > MAX_UPLOAD_BYTES {
            let detail = format!("{name} is over the limit of 520 MiB.");
            return Err(Refusal::new(Reason::TooLarge, name, detail));
        }
        Ok(())
    }

    fn unread(self, error: &io::Error) -> Refusal {
        let name = self.input.name;
        let detail = format!("Cannot read {name} from {}: {error}.", self.path.display());
        Refusal::new(Reason::Unreadable, name, detail)
    }
}

/// Whether it starts as a file of several variables does. A pipe is left unread, and is not one.
pub fn is_bundle(path: &Path) -> bool {
    const START_BYTES: u64 = 128;
    let start = || -> io::Result<_> {
        let (mut reader, mut start) = (BufReader::new(File::open(path)?), Vec::new());
        match reader.fill_buf()?.starts_with(GZIP) {
            true => MultiGzDecoder::new(reader).take(START_BYTES).read_to_end(&mut start)?,
            false => reader.take(START_BYTES).read_to_end(&mut start)?,
        };
        Ok(start)
    };
    let is_known =
        |start: &[u8]| npz::is_zip(start) || mat::is_version_5(start) || mat::is_version_4(start);
    path.is_file() && start().is_ok_and(|start| is_known(&start))
}

/// A gzipped file may hold as much as a plain one.
fn unpacked(bytes: Vec<u8>) -> Read<Vec<u8>> {
    if !bytes.starts_with(GZIP) {
        return Ok(bytes);
    }
    let mut inflated = Vec::new();
    read_in_steps(MultiGzDecoder::new(&bytes[..]), &mut inflated, claim)?.map_err(broken)?;
    if inflated.len() as u64 > MAX_UPLOAD_BYTES {
        let detail = "Unpacked, it is over the limit of 520 MiB.";
        return Err(Refusal::general(Reason::TooLarge, detail));
    }
    Ok(inflated)
}

/// To the end, or to just past the limit. `after_step` is told how many bytes each has added.
fn read_in_steps(
    mut source: impl io::Read,
    bytes: &mut Vec<u8>,
    after_step: impl Fn(usize) -> Read<()>,
) -> Read<io::Result<()>> {
    const STEP_BYTES: u64 = 1 << 20;
    while bytes.len() as u64 <= MAX_UPLOAD_BYTES {
        match source.by_ref().take(STEP_BYTES).read_to_end(bytes) {
            Ok(0) => break,
            Ok(count) => after_step(count)?,
            Err(error) => return Ok(Err(error)),
        }
    }
    Ok(Ok(()))
}
