//! A report as a PDF in Japanese. No font is embedded: it names a standard Japanese one, and the reader supplies its own.

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo};
use pdf_writer::{Content, Name, Pdf, Rect, Ref, Str};

use super::figures::{Figures, Line, grouped, grouped_or_dash, or_dash};

const A4: Rect = Rect { x1: 0.0, y1: 0.0, x2: 595.0, y2: 842.0 };
const MARGIN: f32 = 56.0;
const RIGHT: f32 = A4.x2 - MARGIN;
const COLUMN_WIDTH: f32 = 80.0;
const LATIN: Name = Name(b"Helvetica");
const JAPANESE: Name = Name(b"HeiseiKakuGo-W5");

#[derive(Clone, Copy)]
struct Style {
    size: f32,
    /// The room above its first line.
    gap: f32,
    is_ruled: bool,
}

const TITLE: Style = Style { size: 18.0, gap: 0.0, is_ruled: false };
const HEADING: Style = Style { size: 11.0, gap: 16.0, is_ruled: true };
const BODY: Style = Style { size: 10.0, gap: 0.0, is_ruled: false };

pub fn draw(figures: &Figures) -> Vec<u8> {
    let Figures { subject, period, totals, reviews, .. } = figures;
    let mut pages = Pages { full: Vec::new(), page: Content::new(), y: A4.y2 - MARGIN };
    pages.row(TITLE, &format!("{subject} {}レポート", if figures.yearly { "年次" } else { "月次" }), &[]);
    pages.row(BODY, &format!("{} - {}", period.since, period.until), &[]);
    pages.row(HEADING, "概要", &[]);
    for (name, value) in [
        ("表示", grouped_or_dash(&totals.views)),
        ("アクション", grouped_or_dash(&totals.actions)),
        ("平均順位", or_dash(&totals.avg_rank, 1)),
        ("口コミ", grouped(&reviews.count)),
        ("平均評価", or_dash(&reviews.average, 2)),
    ] {
        pages.row(BODY, name, &[&value]);
    }
    if let Some(advice) = figures.advice() {
        pages.row(HEADING, "アドバイス", &[]);
        advice.ja.split_inclusive('。').for_each(|sentence| pages.row(BODY, sentence, &[]));
    }
    if !figures.notes.is_empty() {
        pages.row(HEADING, "遅れているデータ", &[]);
        figures.notes.iter().for_each(|note| pages.row(BODY, &note.ja, &[]));
    }
    pages.table("期間", &figures.series);
    pages.table("店舗", &figures.locations);
    let footnote =
        "Mappy サンドボックスの架空のデータです。アクションは、サイトのクリック・電話・ルート検索の合計です。";
    pages.row(Style { size: 8.0, gap: 16.0, ..BODY }, footnote, &[]);
    bind(pages.full.into_iter().chain([pages.page]))
}

struct Pages {
    full: Vec<Content>,
    page: Content,
    /// The baseline of the last line.
    y: f32,
}

impl Pages {
    /// Starts a new page unless this one has that much room, and returns whether it did.
    fn turn_unless_room(&mut self, height: f32) -> bool {
        let is_full = self.y - height < MARGIN;
        if is_full {
            self.full.push(std::mem::replace(&mut self.page, Content::new()));
            self.y = A4.y2 - MARGIN;
        }
        is_full
    }

    /// Its headings are repeated on each page.
    fn table(&mut self, heading: &str, lines: &[Line]) {
        for (position, Line { label, totals }) in lines.iter().enumerate() {
            if self.turn_unless_room(BODY.size * 3.0) || position == 0 {
                self.row(HEADING, heading, &["表示", "アクション", "平均順位"]);
            }
            let [views, actions] = [&totals.views, &totals.actions].map(grouped_or_dash);
            self.row(BODY, label, &[&views, &actions, &or_dash(&totals.avg_rank, 1)]);
        }
    }

    /// A label, which wraps, and cells that are aligned right.
    fn row(&mut self, style: Style, label: &str, cells: &[&str]) {
        let (height, room) = (style.size * 1.5, RIGHT - MARGIN - COLUMN_WIDTH * cells.len() as f32);
        // A heading stays with the line below it.
        self.turn_unless_room(if style.is_ruled { style.gap + height * 4.0 } else { 0.0 });
        self.y -= style.gap;
        for line in wrap(label, room / style.size) {
            self.turn_unless_room(height);
            self.y -= height;
            self.text(MARGIN, style.size, &line);
        }
        for (position, cell) in cells.iter().rev().enumerate() {
            let width = cell.chars().map(ems).sum::<f32>() * style.size;
            self.text(RIGHT - COLUMN_WIDTH * position as f32 - width, style.size, cell);
        }
        if style.is_ruled {
            self.y -= 4.0;
            self.page.set_line_width(0.5).move_to(MARGIN, self.y).line_to(RIGHT, self.y).stroke();
        }
    }

    fn text(&mut self, x: f32, size: f32, text: &str) {
        self.page.begin_text().next_line(x, self.y);
        for run in Vec::from_iter(text.chars()).chunk_by(|left, right| left.is_ascii() == right.is_ascii()) {
            let run = String::from_iter(run);
            let (font, bytes) = match run.is_ascii() {
                true => (LATIN, run.into_bytes()),
                false => (JAPANESE, run.encode_utf16().flat_map(u16::to_be_bytes).collect()),
            };
            self.page.set_font(font, size).show(Str(&bytes));
        }
        self.page.end_text();
    }
}

/// A character's width: exact for figures and Japanese, and roughly that of a capital for other letters.
fn ems(char: char) -> f32 {
    match char {
        '0'..='9' => 0.556,
        ' ' | ',' | '.' => 0.278,
        '-' => 0.333,
        _ if char.is_ascii() => 0.7,
        _ => 1.0,
    }
}

fn wrap(text: &str, max_ems: f32) -> Vec<String> {
    let (mut lines, mut line, mut width) = (Vec::new(), String::new(), 0.0);
    for char in text.chars() {
        if width + ems(char) > max_ems {
            lines.push(std::mem::take(&mut line));
            width = 0.0;
        }
        line.push(char);
        width += ems(char);
    }
    lines.push(line);
    lines
}

fn bind(pages: impl Iterator<Item = Content>) -> Vec<u8> {
    let mut pdf = Pdf::new();
    let mut next = Ref::new(1);
    let [catalog, tree, latin, japanese, glyphs, descriptor] = [(); 6].map(|()| next.bump());
    pdf.type1_font(latin).base_font(LATIN).encoding_predefined(Name(b"WinAnsiEncoding"));
    pdf.type0_font(japanese).base_font(JAPANESE).encoding_predefined(Name(b"UniJIS-UTF16-H")).descendant_font(glyphs);
    pdf.cid_font(glyphs)
        .subtype(CidFontType::Type0)
        .base_font(JAPANESE)
        .system_info(SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Japan1"), supplement: 5 })
        .font_descriptor(descriptor)
        .default_width(1000.0);
    pdf.font_descriptor(descriptor)
        .name(JAPANESE)
        .flags(FontFlags::SYMBOLIC)
        .bbox(Rect::new(0.0, -120.0, 1000.0, 880.0))
        .italic_angle(0.0)
        .ascent(880.0)
        .descent(-120.0)
        .cap_height(737.0)
        .stem_v(80.0);
    let (fonts, mut kids) = ([(LATIN, latin), (JAPANESE, japanese)], Vec::new());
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
