//! Large files, a step at a time. A file system commits everyone's changes together, so the flush
//! of a small job would otherwise wait for all of a large file to be written or freed.

use std::fs::{self, File};
use std::io::{self, Write};
use std::os::unix::fs::MetadataExt;
use std::path::Path;

pub const STEP_BYTES: u64 = 4 << 20;

/// It opens the file anew, so that an upload that stalls holds no file but its connection.
pub fn append(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = File::options().create(true).append(true).open(path)?;
    let before = file.metadata()?.len();
    file.write_all(bytes)?;
    if (before + bytes.len() as u64) / STEP_BYTES > before / STEP_BYTES {
        file.sync_data()?;
    }
    Ok(())
}

pub fn remove_folder(folder: &Path) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let metadata = entry.metadata()?;
        // Cutting a file short would also cut a backup that is a hard link to it.
        if metadata.nlink() > 1 {
            continue;
        }
        for steps in (1..metadata.len() / STEP_BYTES).rev() {
            let file = File::options().write(true).open(entry.path())?;
            file.set_len(steps * STEP_BYTES)?;
            file.sync_data()?;
        }
    }
    fs::remove_dir_all(folder)
}
