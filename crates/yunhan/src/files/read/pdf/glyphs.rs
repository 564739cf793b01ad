//! What a page draws: glyphs with their places, straight lines and pictures.

use hayro_interpret::font::{Glyph as Drawn, GlyphRun};
use hayro_interpret::hayro_cmap::{BfString, WritingMode};
use hayro_interpret::hayro_syntax::object::{Dict, Name};
use hayro_interpret::kurbo::{Affine, BezPath, PathEl, PathSeg, Point, Rect, Shape};
use hayro_interpret::{
    BlendMode, ClipPath, Device, DrawMode, DrawProps, Image, ImageDrawProps, Paint, SoftMask,
};
use rustc_hash::FxHashMap;

use crate::files::read::symbol::SymbolFont;
use crate::limit;
use crate::structure::Script;

/// The units of a glyph's own space to one em.
const EM: f64 = 1000.0;
/// In points. A filled shape this thin is a line.
const THICKEST_RULE: f64 = 2.5;
/// Ink this transparent or this light is faint. White is not, since it is written on something dark.
const FAINT_ALPHA: f32 = 0.6;
const FAINT_LIGHTNESS: std::ops::Range<f32> = 0.65..0.98;
/// A page with more lines than this is a drawing, and the rest are not kept.
const MOST_RULES: usize = 50_000;

/// In points, with `y` growing down the page.
#[derive(Clone, Copy, Debug)]
pub(super) struct Glyph {
    pub character: char,
    /// Where its baseline begins.
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub size: f32,
    /// Of its baseline, in degrees clockwise.
    pub angle: i16,
    pub is_bold: bool,
    pub is_faint: bool,
    pub is_invisible: bool,
    /// The file calls it part of a watermark.
    pub is_watermark: bool,
    pub script: Script,
}

impl Glyph {
    pub fn right(&self) -> f32 {
        self.x + self.width
    }
}

#[derive(Default)]
pub(super) struct Canvas {
    /// In the order of drawing.
    pub glyphs: Vec<Glyph>,
    /// Each a horizontal or a vertical line.
    pub rules: Vec<Rect>,
    /// Their checksums.
    pub pictures: Vec<u32>,
    /// A checksum of its shapes, if it has any. They may be text that was turned into outlines.
    pub drawing: Option<u32>,
    /// The codes of the glyphs that have no known character.
    pub undecoded: Vec<u8>,
    opacities: Vec<f32>,
    /// For each open stretch of marked content, whether it is a watermark.
    marks: Vec<bool>,
    /// Whether each font is bold, and whether it is one of symbols.
    fonts: FxHashMap<u128, (bool, Option<SymbolFont>)>,
}

impl Canvas {
    fn font(&mut self, glyph: &Drawn) -> (bool, Option<SymbolFont>) {
        let Drawn::Outline(glyph) = glyph else {
            return (false, None);
        };
        *self
            .fonts
            .entry(glyph.identifier().font_key())
            .or_insert_with(|| {
                let name = glyph
                    .font_data()
                    .and_then(|font| font.postscript_name)
                    .unwrap_or_default();
                (name.contains("Bold"), SymbolFont::named(&name))
            })
    }

    fn is_faint(&self, paint: &Paint) -> bool {
        let Paint::Color(colour) = paint else {
            return false;
        };
        let [red, green, blue, alpha] = colour.to_rgba().components();
        alpha * self.opacities.iter().product::<f32>() < FAINT_ALPHA
            || FAINT_LIGHTNESS.contains(&(0.3 * red + 0.6 * green + 0.1 * blue))
    }

    fn text(&mut self, glyph: &Drawn, symbols: Option<SymbolFont>) -> String {
        let text = match glyph.as_unicode() {
            Some(BfString::Char(c)) => c.to_string(),
            Some(BfString::String(text)) => text,
            None => String::new(),
        };
        let is_private = |c: char| ('\u{e000}'..='\u{f8ff}').contains(&c);
        let shown = |c: char| match symbols {
            Some(font) if is_private(c) || (font != SymbolFont::Symbol && u32::from(c) <= 0xff) => {
                font.shown(c)
            }
            // Word's bullet, whatever font stands in for Symbol.
            _ if c == '\u{f0b7}' => '•',
            _ if c.is_control() && !c.is_whitespace() => char::REPLACEMENT_CHARACTER,
            _ => c,
        };
        let mut text: String = text.chars().map(shown).collect();
        if text.is_empty() {
            text.push(char::REPLACEMENT_CHARACTER);
        }
        if text.contains(|c| c == char::REPLACEMENT_CHARACTER || is_private(c)) {
            self.undecoded.extend(glyph.char_code().to_le_bytes());
        }
        text
    }
}

impl Device<'_> for Canvas {
    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, '_>, props: DrawProps<'_>, mode: &DrawMode) {
        let is_faint = self.is_faint(&props.paint);
        let is_vertical = run.writing_mode() == WritingMode::Vertical;
        for glyph in run
            .glyphs()
            .iter()
            .take(limit::DOCUMENT.saturating_sub(self.glyphs.len()) + 1)
        {
            let transform = props.transform * glyph.transform();
            let origin = transform * Point::ZERO;
            let along = transform * Point::new(EM, 0.0) - origin;
            let up = transform * Point::new(0.0, EM) - origin;
            let advance = match &**glyph {
                Drawn::Outline(glyph) => glyph.advance_width(),
                Drawn::Type3(glyph) => glyph.advance_width(),
            };
            let (is_bold, symbols) = self.font(glyph);
            let text = self.text(glyph, symbols);
            let size = (along.cross(up) / along.length()).abs();
            let width = f64::from(advance.unwrap_or(EM as f32)) / EM * along.length();
            // A ligature's letters share its width.
            let step = width / text.chars().count() as f64;
            for (character, place) in text
                .chars()
                .zip(0..)
                .filter(|_| size.is_finite() && origin.is_finite() && width.is_finite())
            {
                let at = origin + along.normalize() * step * f64::from(place);
                self.glyphs.push(Glyph {
                    character,
                    x: at.x as f32,
                    y: at.y as f32,
                    width: if is_vertical { size } else { step } as f32,
                    size: size as f32,
                    angle: (along.angle().to_degrees().round() as i16
                        + 90 * i16::from(is_vertical))
                    .rem_euclid(360),
                    is_bold: is_bold
                        || matches!(mode, DrawMode::Stroke(_) | DrawMode::FillAndStroke(..)),
                    is_faint,
                    is_invisible: matches!(mode, DrawMode::Invisible),
                    is_watermark: self.marks.last() == Some(&true),
                    script: Script::Level,
                });
            }
        }
    }

    fn draw_path(&mut self, path: &BezPath, props: DrawProps<'_>, mode: &DrawMode) {
        let is_thin = |shape: &Rect| {
            shape.width().min(shape.height()) <= THICKEST_RULE
                && shape.width().max(shape.height()) > THICKEST_RULE
        };
        let path = props.transform * path;
        let mut checksum = crc32fast::Hasher::new_with_initial(self.drawing.unwrap_or(0));
        for end in path.elements().iter().filter_map(PathEl::end_point) {
            checksum.update([end.x, end.y].map(f64::to_le_bytes).as_flattened());
        }
        self.drawing = Some(checksum.finalize());
        let mut shapes: Vec<Rect> = Vec::new();
        if let DrawMode::Fill(_) = mode {
            let parts = path
                .elements()
                .chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_)));
            shapes.extend(parts.map(|part| part.bounding_box()));
        } else {
            let lines = path
                .segments()
                .filter(|segment| matches!(segment, PathSeg::Line(_)));
            shapes.extend(lines.map(|line| line.bounding_box()));
        }
        let room = MOST_RULES - self.rules.len();
        self.rules.extend(
            shapes
                .into_iter()
                .filter(|shape| shape.is_finite() && is_thin(shape))
                .take(room),
        );
    }

    fn draw_image(&mut self, image: Image<'_, '_>, _: ImageDrawProps<'_>) {
        self.pictures.push(crc32fast::hash(&match &image {
            Image::Stencil(image) => image.stream().raw_data(),
            Image::Raster(image) => image.stream().raw_data(),
        }));
    }

    fn push_transparency_group(
        &mut self,
        opacity: f32,
        _: Option<SoftMask<'_>>,
        _: BlendMode,
        _: bool,
        _: bool,
    ) {
        self.opacities.push(opacity);
    }

    fn pop_transparency_group(&mut self) {
        self.opacities.pop();
    }

    fn begin_marked_content(&mut self, _: &[u8], properties: Option<&Dict<'_>>) {
        let kind = properties.and_then(|properties| properties.get::<Name>(b"Subtype"));
        self.marks.push(
            self.marks.last() == Some(&true) || kind.is_some_and(|kind| &*kind == b"Watermark"),
        );
    }

    fn end_marked_content(&mut self) {
        self.marks.pop();
    }

    fn push_clip_path(&mut self, _: &ClipPath) {}

    fn pop_clip(&mut self) {}
}

/// Turns `glyphs` and `rules` back by `angle`, so that what was written at that angle runs from left to right.
pub(super) fn turn(glyphs: &mut [Glyph], rules: &mut [Rect], angle: i16, page: Rect) -> Rect {
    let turned = Affine::rotate(-f64::from(angle).to_radians());
    let turned = turned.then_translate(-turned.transform_rect_bbox(page).origin().to_vec2());
    for glyph in glyphs {
        let origin = turned * Point::new(glyph.x.into(), glyph.y.into());
        (glyph.x, glyph.y) = (origin.x as f32, origin.y as f32);
    }
    rules
        .iter_mut()
        .for_each(|rule| *rule = turned.transform_rect_bbox(*rule));
    turned.transform_rect_bbox(page)
}
