//! A report as a plain PDF. It is in English, since the fonts that every reader has hold no Japanese.

use pdf_writer::{Content, Name, Pdf, Rect, Ref, Str};

use super::figures::{Figures, Line, grouped, grouped_or_dash, or_dash};

const A4: Rect = Rect { x1: 0.0, y1: 0.0, x2: 595.0, y2: 842.0 };
const MARGIN: f32 = 56.0;
const FONTS: [Name; 3] = [TITLE.font, HEADING.font, BODY.font];

#[derive(Clone, Copy)]
struct Style {
    font: Name<'static>,
    size: f32,
    /// The room that a line takes, with what lies above it.
    height: f32,
}

// Courier is monospaced, so the columns line up.
const TITLE: Style = Style { font: Name(b"Helvetica-Bold"), size: 18.0, height: 24.0 };
const HEADING: Style = Style { font: Name(b"Courier-Bold"), size: 10.0, height: 30.0 };
const BODY: Style = Style { font: Name(b"Courier"), size: 10.0, height: 14.0 };

pub fn draw(figures: &Figures) -> Vec<u8> {
    let mut pages = vec![Content::new()];
    let mut y = A4.y2 - MARGIN;
    for (style, text) in lines(figures) {
        if y - style.height < MARGIN {
            pages.push(Content::new());
            y = A4.y2 - MARGIN;
        }
        y -= style.height;
        if let Some(page) = pages.last_mut() {
            page.begin_text()
                .set_font(style.font, style.size)
                .next_line(MARGIN, y)
                .show(Str(text.as_bytes()))
                .end_text();
        }
    }
    bind(pages)
}

fn lines(figures: &Figures) -> Vec<(Style, String)> {
    let Figures { period, totals, reviews, .. } = figures;
    let kind = if figures.yearly { "Yearly" } else { "Monthly" };
    let mut lines = vec![
        (TITLE, format!("{kind} report: {}", figures.subject_in_ascii)),
        (HEADING, format!("{} to {}", period.since, period.until)),
    ];
    let summary = [
        ("Views", grouped_or_dash(&totals.views)),
        ("Actions", grouped_or_dash(&totals.actions)),
        ("Mean rank", or_dash(&totals.avg_rank, 1)),
        ("Reviews", grouped(&reviews.count)),
        ("Mean stars", or_dash(&reviews.average, 2)),
    ];
    lines.extend(summary.map(|(name, value)| (BODY, format!("{name:<32}{value:>16}"))));
    if let Some(advice) = figures.advice() {
        lines.push((HEADING, "Advice".into()));
        lines.extend(advice.en.split_inclusive(". ").map(|sentence| (BODY, sentence.into())));
    }
    if !figures.notes.is_empty() {
        lines.push((HEADING, "Late data".into()));
        lines.extend(figures.notes.iter().map(|note| (BODY, note.en.clone())));
    }
    let row = |[label, views, actions, rank]: [&str; 4]| format!("{label:<32}{views:>16}{actions:>16}{rank:>16}");
    for (heading, table) in [("Period", &figures.series), ("Store", &figures.locations)] {
        lines.push((HEADING, row([heading, "Views", "Actions", "Mean rank"])));
        lines.extend(table.iter().map(|Line { label_in_ascii, totals, .. }| {
            (
                BODY,
                row([
                    label_in_ascii,
                    &grouped_or_dash(&totals.views),
                    &grouped_or_dash(&totals.actions),
                    &or_dash(&totals.avg_rank, 1),
                ]),
            )
        }));
    }
    lines
}

fn bind(pages: Vec<Content>) -> Vec<u8> {
    let mut pdf = Pdf::new();
    let mut next = Ref::new(1);
    let (catalog, tree) = (next.bump(), next.bump());
    let fonts = FONTS.map(|name| (name, next.bump()));
    for (name, id) in fonts {
        pdf.type1_font(id).base_font(name);
    }
    let mut kids = Vec::new();
    for content in pages {
        let (page, stream) = (next.bump(), next.bump());
        pdf.page(page).parent(tree).media_box(A4).contents(stream).resources().fonts().pairs(fonts);
        pdf.stream(stream, &content.finish());
        kids.push(page);
    }
    pdf.catalog(catalog).pages(tree);
    pdf.pages(tree).count(kids.len() as i32).kids(kids);
    pdf.finish()
}
