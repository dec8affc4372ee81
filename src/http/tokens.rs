//! Tokens and the callers that they stand for. No message here ever quotes a token.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use parking_lot::RwLock;
use serde::Serialize;
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;
use uuid::Uuid;

const ADMIN_TOKEN_FILE: &str = "admin-token";
const GUESSABLE_BELOW: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Admin,
    Member,
    Read,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Caller {
    pub name: Arc<str>,
    pub role: Role,
}

#[derive(Debug, thiserror::Error)]
pub enum TokensError {
    #[error("cannot read the tokens in {0}: {1}")]
    Unreadable(PathBuf, io::Error),
    #[error("{0}, line {1}: {2}. A line is: name token [admin|read]")]
    BadLine(PathBuf, usize, &'static str),
    #[error("{0} holds no token, so nobody could get in")]
    Empty(PathBuf),
    #[error("cannot write {0}: {1}")]
    Unwritable(PathBuf, io::Error),
}

/// Only digests are kept: they have one length, so comparing them reveals not even that.
struct Entry {
    digest: [u8; 32],
    caller: Caller,
}

pub struct Tokens {
    file: Option<PathBuf>,
    entries: RwLock<Vec<Entry>>,
}

impl Tokens {
    pub fn from_file(path: &Path) -> Result<Self, TokensError> {
        let entries = read_entries(path)?;
        if entries.is_empty() {
            return Err(TokensError::Empty(path.into()));
        }
        Ok(Self { file: Some(path.into()), entries: RwLock::new(entries) })
    }

    /// The data directory's own admin token. If it had to be made, it is returned for printing.
    pub fn from_data_dir(directory: &Path) -> Result<(Self, Option<String>), TokensError> {
        let path = directory.join(ADMIN_TOKEN_FILE);
        let is_new = !path.exists();
        if is_new {
            create_token(directory, &path).map_err(|error| TokensError::Unwritable(path, error))?;
        }
        let token = admin_token(directory)?;
        let entry = Entry {
            digest: digest(&token),
            caller: Caller { name: "admin".into(), role: Role::Admin },
        };
        Ok((Self { file: None, entries: RwLock::new(vec![entry]) }, is_new.then_some(token)))
    }

    /// Reads the file again. One with a mistake changes nothing; an empty one shuts everyone out.
    pub fn reload(&self) -> Result<usize, TokensError> {
        if let Some(path) = &self.file {
            *self.entries.write() = read_entries(path)?;
        }
        Ok(self.entries.read().len())
    }

    /// Takes the same time wherever, and whether, the token is found.
    pub(super) fn identify(&self, token: &str) -> Option<Caller> {
        let (offered, entries) = (digest(token), self.entries.read());
        let matches = entries.iter().filter(|entry| entry.digest[..].ct_eq(&offered).into());
        matches.fold(None, |_, entry| Some(entry.caller.clone()))
    }
}

pub fn admin_token(directory: &Path) -> Result<String, TokensError> {
    let path = directory.join(ADMIN_TOKEN_FILE);
    match fs::read_to_string(&path) {
        Ok(text) if text.trim().is_empty() => Err(TokensError::Empty(path)),
        Ok(text) => Ok(text.trim().to_owned()),
        Err(error) => Err(TokensError::Unreadable(path, error)),
    }
}

/// Written whole or not at all, and readable by its owner alone.
fn create_token(directory: &Path, path: &Path) -> io::Result<()> {
    let mut file = tempfile::NamedTempFile::new_in(directory)?;
    writeln!(file, "{}{}", Uuid::new_v4().simple(), Uuid::new_v4().simple())?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}

fn digest(token: &str) -> [u8; 32] {
    Sha256::digest(token).into()
}

fn read_entries(path: &Path) -> Result<Vec<Entry>, TokensError> {
    let text =
        fs::read_to_string(path).map_err(|error| TokensError::Unreadable(path.into(), error))?;
    let mut entries: Vec<Entry> = Vec::new();
    for (number, line) in (1..).zip(text.trim_start_matches('\u{feff}').lines()) {
        let bad_line = |mistake| TokensError::BadLine(path.into(), number, mistake);
        let Some((token, caller)) = read_line(line).map_err(bad_line)? else { continue };
        if entries.iter().any(|entry| entry.digest == digest(token)) {
            return Err(bad_line("an earlier line has the same token"));
        }
        if token.len() < GUESSABLE_BELOW {
            tracing::warn!(
                line = number,
                "a token is short enough to guess; try: openssl rand -hex 24"
            );
        }
        entries.push(Entry { digest: digest(token), caller });
    }
    Ok(entries)
}

fn read_line(line: &str) -> Result<Option<(&str, Caller)>, &'static str> {
    // Otherwise one comment could hide the rest of a file with bare CR line ends.
    if line.trim_end().contains('\r') {
        return Err("lines must end in LF or CRLF");
    }
    let words: Vec<_> = line.split_whitespace().take_while(|word| !word.starts_with('#')).collect();
    let (name, token, role) = match words[..] {
        [] => return Ok(None),
        [_] | [_, "admin" | "read", ..] => return Err("the token is missing"),
        [name, token] => (name, token, Role::Member),
        [name, token, "admin"] => (name, token, Role::Admin),
        [name, token, "read"] => (name, token, Role::Read),
        [_, _, _] => return Err("the third word is neither admin nor read"),
        _ => return Err("there are more than three words"),
    };
    if name.contains(char::is_control) || name.contains(['\u{feff}', '"', ',']) {
        return Err("the name has a quote, a comma or an invisible character");
    }
    if !token.bytes().all(|byte| byte.is_ascii_graphic() && !b"\"',".contains(&byte)) {
        return Err("the token has a quote, a comma or a character that is not plain ASCII");
    }
    Ok(Some((token, Caller { name: name.into(), role })))
}
