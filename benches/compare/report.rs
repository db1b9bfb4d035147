//! The tables that the benchmark prints, and the figures for its chart.

use std::fmt::Display;

/// The groups of bars.
pub const COMPILING: &str = "Compiling in memory";
pub const BATCH: &str = "Compiling files with dixel batch, on one thread";
pub const TOOLS: &str = "Other tools";

pub struct Report {
    pub has_dxc: bool,
    pub bars: Vec<Bar>,
}

pub struct Bar {
    pub group: &'static str,
    pub label: String,
    /// The other tool's time over ours.
    pub ratio: f64,
}

/// Starts a Markdown table.
pub fn table(title: &str, columns: &[&str]) {
    println!("\n### {title}\n");
    row(columns);
    println!("| --- |{}", " ---: |".repeat(columns.len() - 1));
}

pub fn row(cells: impl IntoIterator<Item = impl Display>) {
    println!("|{}", cells.into_iter().map(|cell| format!(" {cell} |")).collect::<String>());
}

/// A figure, or a dash where there is none.
pub fn cell(figure: impl Into<Option<f64>>, decimals: usize) -> String {
    figure.into().map_or_else(|| "-".into(), |figure| format!("{figure:.decimals$}"))
}

/// `None` if either figure is missing.
pub fn ratio(above: Option<f64>, below: Option<f64>) -> Option<f64> {
    Some(above? / below?)
}

pub fn geometric_mean(ratios: &[f64]) -> Option<f64> {
    (!ratios.is_empty()).then(|| (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp())
}
