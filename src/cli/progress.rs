//! Progress bars. They are drawn on standard error, and only if that is a terminal.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

const TEMPLATE: &str = "{wide_bar} {percent:>3}%  {elapsed_precise}  {msg:24}";
const OPEN_TEMPLATE: &str = "{spinner} {elapsed_precise}  {msg}";
const REDRAW_INTERVAL: Duration = Duration::from_millis(500);

/// A bar that is cleared when it is dropped.
pub(super) fn progress_bar(length: usize) -> ProgressBar {
    start(ProgressBar::new(length as u64), TEMPLATE)
}

/// The same for the bytes of a file. If its length is not known, only the time and the message are shown.
pub(super) fn file_progress(length: Option<u64>) -> ProgressBar {
    match length {
        Some(length) => start(ProgressBar::new(length), TEMPLATE),
        None => start(ProgressBar::no_length(), OPEN_TEMPLATE),
    }
}

fn start(bar: ProgressBar, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    let bar = bar.with_style(style).with_finish(ProgressFinish::AndClear);
    bar.enable_steady_tick(REDRAW_INTERVAL);
    bar
}
