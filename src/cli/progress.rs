//! Progress bars. They are drawn on standard error, and only if that is a terminal.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

const TEMPLATE: &str = "{wide_bar} {percent:>3}%  {elapsed_precise}  {msg:24}";
const REDRAW_INTERVAL: Duration = Duration::from_millis(500);

/// A bar that is cleared when it is dropped.
pub(super) fn progress_bar(length: usize) -> ProgressBar {
    let style = ProgressStyle::with_template(TEMPLATE).expect("the template is valid");
    let bar = ProgressBar::new(length as u64)
        .with_style(style)
        .with_finish(ProgressFinish::AndClear);
    bar.enable_steady_tick(REDRAW_INTERVAL);
    bar
}
