//! Draws the mean ratios as bars on a logarithmic axis, in SVG.

use crate::report::{Table, Target, rounded};

const WIDTH: f64 = 780.0;
const LABEL_WIDTH: f64 = 300.0;
const BAR_WIDTH: f64 = 430.0;
const ROW_HEIGHT: f64 = 26.0;
const TOP: f64 = 36.0;

pub fn draw(tables: &[Table]) -> String {
    let rows = tables
        .iter()
        .flat_map(|table| table.rows.iter().map(|row| (table.name, row)));
    let bars: Vec<_> = rows
        .filter_map(|(name, row)| {
            match (row.ratio(), row.target, row.what.strip_suffix(", mean")) {
                (Some(ratio), Some(Target::AtLeast(target)), Some(what)) => {
                    Some(((format!("{name}: {what}"), row.is_miss()), ratio, target))
                }
                _ => None,
            }
        })
        .collect();
    let largest = bars
        .iter()
        .map(|&(_, ratio, target)| ratio.max(target))
        .fold(10.0, f64::max);
    let x = |ratio: f64| (LABEL_WIDTH + BAR_WIDTH * ratio.max(1.0).ln() / largest.ln()).round();
    let bottom = TOP + ROW_HEIGHT * bars.len() as f64;

    let mut shapes = vec![
        r#"<rect width="100%" height="100%" fill="white"/>"#.to_owned(),
        text(
            WIDTH / 2.0,
            20.0,
            "middle",
            "MLIR's time or memory divided by drr's. A black mark is the target.",
        ),
    ];
    for tick in std::iter::successors(Some(1.0), |tick| Some(tick * 10.0))
        .take_while(|&tick| tick <= largest)
    {
        shapes.push(format!(
            r#"<path d="M{} {TOP}V{bottom}" stroke="lightgray"/>"#,
            x(tick)
        ));
        shapes.push(text(x(tick), bottom + 16.0, "middle", &format!("{tick}×")));
    }
    for (index, &((ref what, is_miss), ratio, target)) in bars.iter().enumerate() {
        let y = TOP + ROW_HEIGHT * index as f64;
        let color = if is_miss { "darkorange" } else { "steelblue" };
        shapes.push(text(LABEL_WIDTH - 8.0, y + 17.0, "end", what));
        shapes.push(format!(
            r#"<path d="M{LABEL_WIDTH} {}H{}" stroke="{color}" stroke-width="16"/>"#,
            y + 13.0,
            x(ratio)
        ));
        shapes.push(format!(
            r#"<path d="M{} {}v22" stroke="black" stroke-width="2"/>"#,
            x(target),
            y + 2.0
        ));
        shapes.push(text(
            x(ratio.max(target)) + 6.0,
            y + 17.0,
            "start",
            &format!("{}×", rounded(ratio)),
        ));
    }
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{}\" font-family=\"sans-serif\" \
         font-size=\"13\">\n{}\n</svg>\n",
        bottom + 26.0,
        shapes.join("\n")
    )
}

fn text(x: f64, y: f64, anchor: &str, words: &str) -> String {
    format!(r#"<text x="{x}" y="{y}" text-anchor="{anchor}">{words}</text>"#)
}
