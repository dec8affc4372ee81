//! A picture as a list of shapes, measured in points, with y running down.

use tiny_skia::{Path, PathBuilder, Rect, Transform};

use super::colours::{Colour, Rgb};
use super::text;

/// The size in points of a picture of the usual proportions. Text keeps its share of a larger one.
const USUAL_POINTS: [f32; 2] = [720.0, 540.0];
/// A smaller picture keeps its text legible until it has only this many points.
const LEAST_POINTS: [f32; 2] = [420.0, 330.0];
/// At a byte each and in base 64, these fit in 1.7 MB even if they are pure noise.
const MAX_EMBEDDED_PIXELS: f32 = 1.25e6;

pub type Point = [f32; 2];

#[derive(Clone, Copy)]
pub struct Pen {
    pub colour: Colour,
    pub width: f32,
    /// Lengths on and off; none for a solid line.
    pub dashes: &'static [f32],
}

impl Pen {
    pub const fn solid(colour: Colour, width: f32) -> Self {
        Self { colour, width, dashes: &[] }
    }
}

/// Pixels from the top left, each an index into `palette`.
pub struct Raster {
    pub size: [usize; 2],
    pub shades: Vec<u8>,
    pub palette: Vec<Rgb>,
}

pub enum Shape {
    Fill(Path, Colour),
    Stroke(Path, Pen),
    Raster(Rect, Raster),
    Text(String, Transform),
}

pub struct Scene {
    pub pixels: [usize; 2],
    /// Pixels to a point.
    pub zoom: f32,
    is_resolution_free: bool,
    pub shapes: Vec<Shape>,
    pub title: String,
    /// Where values lie in the picture, for a program that points at them.
    pub geometry: serde_json::Value,
}

impl Scene {
    pub fn new(pixels: [usize; 2]) -> Self {
        let fit =
            |[width, height]: [f32; 2]| (pixels[0] as f32 / width).min(pixels[1] as f32 / height);
        Self {
            pixels,
            zoom: fit(USUAL_POINTS).max(fit(LEAST_POINTS).min(0.9)),
            is_resolution_free: false,
            shapes: Vec::new(),
            title: String::new(),
            geometry: serde_json::Value::Null,
        }
    }

    /// For a format that is enlarged at will, and so needs finer rasters than its size says.
    pub fn resolution_free(self) -> Self {
        Self { is_resolution_free: true, ..self }
    }

    pub fn size(&self) -> [f32; 2] {
        self.pixels.map(|pixels| pixels as f32 / self.zoom)
    }

    /// Moved to the nearest edge of a pixel.
    pub fn snap(&self, points: f32) -> f32 {
        (points * self.zoom).round() / self.zoom
    }

    /// How many pixels a raster that fills `area` should have.
    pub fn raster_size(&self, area: Rect) -> [usize; 2] {
        let finest = (MAX_EMBEDDED_PIXELS / (area.width() * area.height())).sqrt();
        let zoom = if self.is_resolution_free { finest.min(3.0) } else { self.zoom };
        [area.width(), area.height()].map(|side| ((side * zoom).round() as usize).max(1))
    }

    pub fn stroke(&mut self, points: &[Point], pen: Pen) {
        self.shapes.extend(through(points).finish().map(|path| Shape::Stroke(path, pen)));
    }

    pub fn fill(&mut self, corners: &[Point], colour: Colour) {
        self.shapes.extend(through(corners).finish().map(|path| Shape::Fill(path, colour)));
    }

    pub fn outline(&mut self, area: Rect, pen: Pen) {
        self.shapes.push(Shape::Stroke(PathBuilder::from_rect(area), pen));
    }

    pub fn dot(&mut self, [x, y]: Point, radius: f32, colour: Colour) {
        let circle = PathBuilder::from_circle(x, y, radius);
        self.shapes.extend(circle.map(|path| Shape::Fill(path, colour)));
    }

    /// Centred on `y`, with the share `anchor` of its width before `x`.
    pub fn text(&mut self, text: &str, [x, y]: Point, anchor: f32) {
        self.place_text(text, Transform::from_translate(x, y), anchor);
    }

    /// Centred, and running up.
    pub fn upright_text(&mut self, text: &str, [x, y]: Point) {
        self.place_text(text, Transform::from_row(0.0, -1.0, 1.0, 0.0, x, y), 0.5);
    }

    fn place_text(&mut self, text: &str, place: Transform, anchor: f32) {
        let start = place.pre_translate(-anchor * text::width(text), 0.36 * text::SIZE);
        self.shapes.push(Shape::Text(text.into(), start));
    }
}

pub fn rectangle(x: f32, y: f32, width: f32, height: f32) -> Rect {
    Rect::from_xywh(x, y, width.max(1.0), height.max(1.0)).expect("a finite rectangle")
}

fn through(points: &[Point]) -> PathBuilder {
    let mut path = PathBuilder::new();
    for &[x, y] in points {
        if path.is_empty() { path.move_to(x, y) } else { path.line_to(x, y) }
    }
    path
}
