//! Draws the ratios as horizontal bars, in SVG.

use crate::report::Bar;

const WIDTH: f64 = 680.0;
const LABELS: f64 = 170.0;
const LONGEST_BAR: f64 = 440.0;
const ROW: f64 = 24.0;
const COLOURS: [&str; 4] = ["#8250df", "#1f6feb", "#1a7f37", "#9a6700"];

pub fn draw(bars: &[Bar]) -> String {
    let scale = LONGEST_BAR / bars.iter().map(|bar| bar.ratio).fold(1.0, f64::max);
    let text = |x: f64, y: f64, style: &str, words: &str| format!("<text x='{x:.0}' y='{y}' {style}>{words}</text>\n");
    let mut body = text(12.0, ROW, "font-size='16' font-weight='bold'", "How many times as fast as DXC dixel is");
    let mut y = ROW;
    for (group, colour) in bars.chunk_by(|one, other| one.group == other.group).zip(COLOURS.iter().cycle()) {
        y += 1.5 * ROW;
        body += &text(12.0, y, "font-weight='bold'", group[0].group);
        for bar in group {
            y += ROW;
            let top = y - 13.0;
            let length = bar.ratio * scale;
            body += &text(LABELS - 8.0, y, "text-anchor='end'", &bar.label);
            body += &format!("<rect x='{LABELS}' y='{top}' width='{length:.1}' height='17' fill='{colour}'/>\n");
            body += &text(LABELS + length + 6.0, y, "", &format!("{:.1}×", bar.ratio));
        }
    }
    let height = y + ROW;
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{WIDTH}' height='{height}' font-family='sans-serif' font-size='13'>\n\
         <rect width='100%' height='100%' fill='white'/>\n{body}</svg>\n"
    )
}
