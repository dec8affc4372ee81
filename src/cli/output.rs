//! Writing a result to a file, whole or not at all.

use std::fs::{File, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use crate::formats::Chunks;

pub enum Output {
    Standard,
    /// A pipe or a device, which must not be replaced.
    Stream(File),
    File(PathBuf),
}

impl Output {
    /// Fails now, before any work is done, if the place cannot be written.
    pub fn prepare(path: &Path) -> io::Result<Self> {
        if path.metadata().is_ok_and(|existing| !existing.is_file()) {
            return File::create(path).map(Self::Stream);
        }
        // Through a symbolic link, it is the target that is replaced.
        let output = Self::File(path.canonicalize().or_else(|_| std::path::absolute(path))?);
        tempfile::tempfile_in(output.directory())?;
        Ok(output)
    }

    /// Where there is most likely room for the result.
    pub fn directory(&self) -> PathBuf {
        match self {
            Self::File(path) => path.parent().unwrap_or(path).to_owned(),
            Self::Standard | Self::Stream(_) => std::env::temp_dir(),
        }
    }

    pub fn write(self, mut chunks: Chunks) -> io::Result<()> {
        let directory = self.directory();
        let mut pour = |sink: &mut dyn Write| {
            chunks.try_for_each(|chunk| sink.write_all(&chunk?))?;
            sink.flush()
        };
        match self {
            Self::Standard => pour(&mut io::stdout().lock()),
            Self::Stream(mut stream) => pour(&mut stream),
            Self::File(path) => {
                // Named so that one left by an interruption is seen and understood.
                let mut builder = tempfile::Builder::new();
                builder.prefix(path.file_name().unwrap_or_default()).suffix(".partial");
                let mut file =
                    builder.permissions(Permissions::from_mode(0o666)).tempfile_in(directory)?;
                if let Ok(old) = path.metadata() {
                    file.as_file().set_permissions(old.permissions())?;
                }
                pour(&mut file)?;
                file.persist(path)?;
                Ok(())
            }
        }
    }
}
