//! Holds the tiles of a grid that is not a job.
//!
//! Tiles are computed cell by cell and most formats are written field by field,
//! so the whole grid must wait somewhere. A large one waits in an unnamed file,
//! which keeps memory flat and vanishes with the process.

use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::Path;

use parking_lot::Mutex;
use tempfile::SpooledTempFile;

use super::{Columns, Layout, TileSource};

const IN_MEMORY_BYTES: usize = 256 << 10;

pub struct Spool {
    kept: Vec<usize>,
    contents: Mutex<Contents>,
}

struct Contents {
    file: SpooledTempFile,
    /// For each finished tile, where each of the kept fields lies in the file.
    places: Vec<Option<Vec<Range<u64>>>>,
}

impl Spool {
    /// Keeps only the fields whose indices are in `kept`.
    pub fn new(layout: &Layout, kept: Vec<usize>, directory: &Path) -> Self {
        let file = SpooledTempFile::new_in(IN_MEMORY_BYTES, directory);
        Self { kept, contents: Mutex::new(Contents { file, places: vec![None; layout.tiles()] }) }
    }

    pub fn insert(&self, tile: usize, columns: &Columns) -> io::Result<()> {
        let mut contents = self.contents.lock();
        let mut end = contents.file.seek(SeekFrom::End(0))?;
        let mut places = Vec::with_capacity(self.kept.len());
        for column in self.kept.iter().map(|&field| &columns.bytes[field]) {
            contents.file.write_all(column)?;
            places.push(end..end + column.len() as u64);
            end += column.len() as u64;
        }
        contents.places[tile] = Some(places);
        Ok(())
    }
}

impl TileSource for Spool {
    fn has_tile(&self, tile: usize) -> bool {
        self.contents.lock().places[tile].is_some()
    }

    fn column(&self, tile: usize, field: usize) -> io::Result<Vec<u8>> {
        let mut contents = self.contents.lock();
        let slot = self.kept.iter().position(|&kept| kept == field);
        let place =
            slot.zip(contents.places[tile].as_ref()).map(|(slot, places)| places[slot].clone());
        let place = place.ok_or(io::ErrorKind::NotFound)?;
        let mut column = vec![0; (place.end - place.start) as usize];
        contents.file.seek(SeekFrom::Start(place.start))?;
        contents.file.read_exact(&mut column)?;
        Ok(column)
    }
}
