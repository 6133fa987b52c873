//! How verdicts look on a terminal.

use anstyle::{AnsiColor, Style};
use judge::Report;
use std::fmt::Display;

pub fn badge(text: impl Display, is_good: bool) -> String {
    let colour = if is_good { AnsiColor::Green } else { AnsiColor::Red };
    let style = Style::new().bold().fg_color(Some(colour.into()));
    format!("{style}{text:3}{style:#}")
}

pub fn cost(report: &Report) -> String {
    let megabytes = |bytes: u64| format!("{:.1}", bytes as f64 / f64::from(1 << 20));
    let memory = report.run.peak_memory.map_or("?".to_owned(), megabytes);
    format!("{:5} ms {memory:>6} MB", report.run.time.as_millis())
}

pub fn indented(text: &str) -> String {
    text.lines().map(|line| format!("      {line}\n")).collect()
}
