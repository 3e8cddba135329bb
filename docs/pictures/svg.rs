//! A terminal's screen as SVG.

use test_terminal::vt100::{Color, Screen};

const CELL: (u16, u16) = (9, 17);
const MARGIN: u16 = 14;
const BACKGROUND: &str = "#14161b";
const FOREGROUND: &str = "#dcdfe4";
const BASIC: [&str; 8] =
    ["#14161b", "#e06c75", "#98c379", "#e5c07b", "#61afef", "#c678dd", "#56b6c2", "#dcdfe4"];

fn colour(colour: Color, default: &str) -> String {
    let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
    let [red, green, blue] = match colour {
        Color::Default => return default.into(),
        Color::Idx(index @ ..16) => return BASIC[usize::from(index % 8)].into(),
        Color::Idx(index @ 232..) => [8 + 10 * (index - 232); 3],
        Color::Idx(index) => [36, 6, 1].map(|place| level((index - 16) / place % 6)),
        Color::Rgb(red, green, blue) => [red, green, blue],
    };
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// Each character is placed by itself, so that columns line up in any font.
pub fn of(screen: &Screen) -> String {
    let (rows, columns) = screen.size();
    let (width, height) = (columns * CELL.0 + 2 * MARGIN, rows * CELL.1 + 2 * MARGIN);
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' font-size='15' \
         shape-rendering='crispEdges' \
         viewBox='0 0 {width} {height}' font-family='DejaVu Sans Mono,Menlo,Consolas,monospace'>\n\
         <rect width='{width}' height='{height}' rx='8' fill='{BACKGROUND}'/>\n"
    );
    for row in 0..rows {
        for (column, cell) in
            (0..columns).filter_map(|column| Some((column, screen.cell(row, column)?)))
        {
            let (x, y) = (MARGIN + column * CELL.0, MARGIN + row * CELL.1);
            let (ink, paper) =
                (colour(cell.fgcolor(), FOREGROUND), colour(cell.bgcolor(), BACKGROUND));
            let (ink, paper) = if cell.inverse() { (paper, ink) } else { (ink, paper) };
            if paper != BACKGROUND {
                svg += &format!(
                    "<rect x='{x}' y='{y}' width='{}' height='{}' fill='{paper}'/>",
                    CELL.0, CELL.1
                );
            }
            let text = cell.contents().trim().replace('&', "&amp;").replace('<', "&lt;");
            // A font's half blocks leave seams between rows.
            let half = CELL.1 / 2;
            let block = match text.as_str() {
                "▀" => Some((y, half)),
                "▄" => Some((y + half, CELL.1 - half)),
                "█" => Some((y, CELL.1)),
                _ => None,
            };
            if let Some((y, height)) = block {
                svg += &format!(
                    "<rect x='{x}' y='{y}' width='{}' height='{height}' fill='{ink}'/>",
                    CELL.0
                );
            } else if !text.is_empty() {
                let weight = if cell.bold() { " font-weight='bold'" } else { "" };
                svg += &format!("<text x='{x}' y='{}' fill='{ink}'{weight}>{text}</text>", y + 13);
            }
        }
        svg.push('\n');
    }
    svg + "</svg>\n"
}
