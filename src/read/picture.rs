//! PNG, as levels of grey. Fewer than 8 bits are scaled up to 0–255.

use std::io::Cursor;

use png::{BitDepth, ColorType, Decoder, DecodingError, Transformations};

use super::meter::{claim, go_on};
use super::size::checked_size;
use super::text::counted;
use super::{Parsed, Read, Stored, unreadable};
use crate::data::{Origin, Scalar, Tensor};
use crate::parameter::Refusal;

pub const MAGIC: &[u8] = b"\x89PNG";

fn damaged(error: DecodingError) -> Refusal {
    let cause = error.to_string();
    unreadable(format!("It is a truncated or damaged PNG: {}.", cause.trim_end_matches('.')))
}

pub fn read(bytes: &[u8]) -> Read<Parsed> {
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::EXPAND);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
    let shape = vec![height as usize, width as usize];
    let pixels = checked_size(&shape, Scalar::Real)?;

    let mut reader = decoder.read_info().map_err(damaged)?;
    let (colour, depth) = reader.output_color_type();
    let sample_bytes = if depth == BitDepth::Sixteen { 2 } else { 1 };
    let row_bytes = shape[1] * colour.samples() * sample_bytes;
    // The decoder holds a few rows of its own.
    claim(3 * row_bytes)?;
    let values = Vec::with_capacity(pixels);
    let mut grey = Grey { colour, sample_bytes, values, has_colour: false, transparent: 0 };
    if reader.info().interlaced {
        let mut frame = vec![0; shape[0] * row_bytes];
        reader.next_frame(&mut frame).map_err(damaged)?;
        frame.chunks(row_bytes).try_for_each(|row| grey.add_row(row))?;
    } else {
        while let Some(row) = reader.next_row().map_err(damaged)? {
            grey.add_row(row.data())?;
        }
    }
    if grey.values.len() != pixels {
        return Err(unreadable("It is a damaged PNG: its first frame does not fill it."));
    }
    let animated = reader.info().is_animated().then(|| "Only its first frame was read.".into());
    let notes = grey.notes().chain(animated).collect();
    let origin = Origin::Picture { white: if sample_bytes == 2 { 65535.0 } else { 255.0 } };
    let tensor = Tensor { shape, values: grey.values, scalar: Scalar::Real, origin };
    Ok(Parsed { notes, ..Stored::ByRows(tensor).into() })
}

struct Grey {
    colour: ColorType,
    sample_bytes: usize,
    values: Vec<f64>,
    has_colour: bool,
    transparent: usize,
}

impl Grey {
    fn add_row(&mut self, row: &[u8]) -> Read<()> {
        let (samples, bytes) = (self.colour.samples(), self.sample_bytes);
        let has_alpha = matches!(self.colour, ColorType::GrayscaleAlpha | ColorType::Rgba);
        for pixel in row.chunks_exact(samples * bytes) {
            let sample = |at: usize| match bytes {
                1 => f64::from(pixel[at]),
                _ => f64::from(u16::from_be_bytes([pixel[2 * at], pixel[2 * at + 1]])),
            };
            self.values.push(if has_alpha && sample(samples - 1) == 0.0 {
                self.transparent += 1;
                f64::NAN
            } else if samples < 3 || sample(0) == sample(1) && sample(1) == sample(2) {
                sample(0)
            } else {
                self.has_colour = true;
                0.299 * sample(0) + 0.587 * sample(1) + 0.114 * sample(2)
            });
        }
        go_on()
    }

    fn notes(&self) -> impl Iterator<Item = String> + use<> {
        let colour = "Its colours were read as grey: 0.299 R + 0.587 G + 0.114 B.";
        let gaps = format!("{} read as NaN.", counted(self.transparent, "transparent pixel"));
        let notes =
            [self.has_colour.then(|| colour.into()), (self.transparent > 0).then_some(gaps)];
        notes.into_iter().flatten()
    }
}
