//! PDF: hayro says where each glyph is drawn, and the modules here lay them out as a reader would.

mod gaps;
mod glyphs;
mod layout;
mod lines;
mod margins;
mod page;
mod paragraphs;
mod ruled;
#[cfg(test)]
pub(super) mod sample;
#[cfg(test)]
mod tests;
mod unruled;

use hayro_interpret::hayro_syntax::{LoadPdfError, Pdf};
use hayro_interpret::kurbo::Rect;
use hayro_interpret::{
    Context, InterpreterCache, InterpreterSettings, TransformExt, interpret_page,
};

pub(super) use margins::is_page_label;

use crate::error::{Error, Result};
use crate::limit;
use crate::structure::Piece;
use glyphs::Canvas;
use page::Page;
use paragraphs::Composer;

pub(super) fn read(bytes: &[u8]) -> Result<Vec<Piece>> {
    let pdf = Pdf::new(bytes.to_vec()).map_err(|error| {
        Error::input(match error {
            LoadPdfError::Decryption(_) => {
                "this PDF is password-protected; save a copy without the password"
            }
            _ => "this PDF is damaged or cut short",
        })
    })?;
    let cache = InterpreterCache::new();
    let (mut pages, mut glyphs) = (Vec::new(), 0);
    for page in pdf.pages().iter() {
        let (width, height) = page.render_dimensions();
        let area = Rect::new(0.0, 0.0, width.into(), height.into());
        let downwards = page.initial_transform(true).to_kurbo();
        let mut context = Context::new(
            downwards,
            area,
            &cache,
            pdf.xref(),
            InterpreterSettings::default(),
        );
        let mut canvas = Canvas::default();
        interpret_page(page, &mut context, &mut canvas);
        glyphs += canvas.glyphs.len();
        if glyphs > limit::DOCUMENT {
            return Err(super::too_long());
        }
        pages.push(Page::new(canvas, area));
    }
    if pages
        .iter()
        .all(|page| page.lines.is_empty() && page.tables.is_empty())
    {
        return Err(Error::input(
            "this PDF has no text layer; run OCR on it first",
        ));
    }
    if 2 * pages.iter().map(|page| page.undecoded).sum::<usize>() > glyphs {
        return Err(Error::input(
            "the fonts of this PDF do not say which characters they draw; run OCR on it first",
        ));
    }
    let running = margins::remove(&mut pages);
    let mut composer = Composer::new(&pages);
    pages.into_iter().for_each(|page| composer.page(page));
    Ok(composer.finish(running))
}
