//! Multipart bodies.

use super::client::Client;

pub type Form = Vec<(&'static str, Vec<u8>)>;

pub fn fields(words: &'static str) -> impl Iterator<Item = (&'static str, Vec<u8>)> {
    words
        .split(' ')
        .filter_map(|word| word.split_once('='))
        .map(|(name, value)| (name, value.into()))
}

pub fn encode(form: &Form) -> Vec<u8> {
    let part = |(name, bytes): &(&str, Vec<u8>)| {
        [
            format!("--edge\r\nContent-Disposition: form-data; name=\"{name}\"\r\n\r\n").as_bytes(),
            bytes,
            b"\r\n",
        ]
        .concat()
    };
    form.iter().flat_map(part).chain(*b"--edge--\r\n").collect()
}

impl Client {
    pub fn multipart(&self) -> Self {
        self.with("Content-Type", "multipart/form-data; boundary=edge")
    }
}
