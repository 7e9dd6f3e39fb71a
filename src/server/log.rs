//! The log: tracing-subscriber, writing to standard output from a thread of its own.

use std::fmt::{self, Debug};
use std::io::{self, BufWriter, Stdout, Write};
use std::sync::mpsc;
use std::time::{Duration, SystemTime};

use tracing::field::{Field, Visit};
use tracing::level_filters::LevelFilter;
use tracing::{Event, Subscriber};
use tracing_appender::non_blocking::{ErrorCounter, NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::field::RecordFields;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::fmt::format::Writer;
use tracing_subscriber::fmt::{FmtContext, FormatEvent, FormatFields, FormattedFields};
use tracing_subscriber::prelude::*;
use tracing_subscriber::registry::LookupSpan;

use super::settings::LogFormat;

/// If nothing reads the log, lines past these are dropped rather than stalling requests or filling memory.
const MAX_PENDING_LINES: usize = 16_384;
const BUFFER_BYTES: usize = 64 * 1024;
const BATCH_INTERVAL: Duration = Duration::from_millis(5);
const DROPPED_LINES_INTERVAL: Duration = Duration::from_secs(1);
const LAST_FLUSH_TIMEOUT: Duration = Duration::from_millis(500);

pub(super) struct Log {
    worker: WorkerGuard,
    dropped: ErrorCounter,
}

impl Log {
    /// With no `level`, `RUST_LOG` decides, and failing that it is `info`.
    pub fn start(format: LogFormat, level: Option<LevelFilter>) -> Self {
        let rust_log = std::env::var("RUST_LOG").unwrap_or_default();
        let filter = match level {
            Some(level) => Ok(Targets::new().with_default(level)),
            None if rust_log.trim().is_empty() => Ok(default_filter()),
            None => rust_log.parse(),
        };
        let (writer, worker) = NonBlockingBuilder::default()
            .buffered_lines_limit(MAX_PENDING_LINES)
            .finish(Batches(BufWriter::with_capacity(
                BUFFER_BYTES,
                io::stdout(),
            )));
        let dropped = writer.error_counter();
        let lines = tracing_subscriber::fmt::layer()
            .fmt_fields(format)
            .event_format(format)
            .with_writer(writer);
        let targets = filter
            .as_ref()
            .map_or_else(|_| default_filter(), Targets::clone);
        // This fails only where a program that embeds the server has its own subscriber, which is then used.
        let _ = tracing_subscriber::registry()
            .with(lines)
            .with(targets)
            .try_init();
        if let Err(error) = filter {
            tracing::warn!(%error, "ignoring RUST_LOG");
        }
        Self { worker, dropped }
    }

    /// Says in the log how many lines it has lost. This never ends.
    pub fn report_dropped_lines(&self) -> impl Future<Output = ()> + use<> {
        let dropped = self.dropped.clone();
        async move {
            let mut reported = 0;
            loop {
                tokio::time::sleep(DROPPED_LINES_INTERVAL).await;
                let so_far = dropped.dropped_lines();
                if so_far > reported {
                    tracing::warn!(
                        lines = so_far - reported,
                        "dropped log lines that were not read in time"
                    );
                    // If that line was dropped too, the next one counts these again.
                    if dropped.dropped_lines() == so_far {
                        reported = so_far;
                    }
                }
            }
        }
    }

    /// Writes the last lines.
    pub fn finish(self) {
        // If standard output is blocked, the guard blocks too, in printing a complaint there.
        let (finished, wait) = mpsc::channel::<()>();
        std::thread::spawn(move || drop((self.worker, finished)));
        let _ = wait.recv_timeout(LAST_FLUSH_TIMEOUT);
    }
}

/// Pauses the log's thread after each flush. Lines then gather in its queue, and no request has to wake it.
struct Batches(BufWriter<Stdout>);

impl Write for Batches {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        let flushed = self.0.flush();
        std::thread::sleep(BATCH_INTERVAL);
        flushed
    }
}

fn default_filter() -> Targets {
    Targets::new().with_default(LevelFilter::INFO)
}

/// The stock formats name the time differently and nest the fields of spans, where the released log is flat.
impl<S: Subscriber + for<'a> LookupSpan<'a>> FormatEvent<S, Self> for LogFormat {
    fn format_event(
        &self,
        context: &FmtContext<'_, S, Self>,
        mut line: Writer<'_>,
        event: &Event<'_>,
    ) -> fmt::Result {
        let (time, level) = (
            humantime::format_rfc3339_millis(SystemTime::now()),
            event.metadata().level().as_str(),
        );
        match self {
            Self::Text => write!(line, "{time} {level}")?,
            Self::Json => write!(line, r#"{{"time":"{time}","level":"{level}""#)?,
        }
        context.format_fields(line.by_ref(), event)?;
        for span in context.event_scope().into_iter().flatten() {
            if let Some(fields) = span.extensions().get::<FormattedFields<Self>>() {
                line.write_str(fields)?;
            }
        }
        line.write_str(if *self == Self::Json { "}\n" } else { "\n" })
    }
}

impl<'a> FormatFields<'a> for LogFormat {
    fn format_fields<R: RecordFields>(&self, line: Writer<'a>, fields: R) -> fmt::Result {
        let mut writer = FieldWriter {
            format: *self,
            line,
            outcome: Ok(()),
        };
        fields.record(&mut writer);
        writer.outcome
    }
}

struct FieldWriter<'a> {
    format: LogFormat,
    line: Writer<'a>,
    outcome: fmt::Result,
}

impl FieldWriter<'_> {
    fn write(&mut self, field: &Field, value: &str) {
        let parts: &[&str] = match (self.format, field.name()) {
            (LogFormat::Text, "message") => &[" ", value],
            (LogFormat::Text, name) => &[" ", name, "=", value],
            (LogFormat::Json, name) => &[",\"", name, "\":", value],
        };
        for part in parts {
            self.outcome = self.outcome.and(self.line.write_str(part));
        }
    }
}

impl Visit for FieldWriter<'_> {
    fn record_u64(&mut self, field: &Field, value: u64) {
        self.write(field, itoa::Buffer::new().format(value));
    }

    /// A client's text is quoted and escaped unless it is plain, so it cannot pass for a field or a line.
    fn record_str(&mut self, field: &Field, value: &str) {
        let is_plain = || {
            value
                .bytes()
                .all(|byte| byte.is_ascii_graphic() && !matches!(byte, b'"' | b'='))
        };
        if self.format == LogFormat::Text && (field.name() == "message" || is_plain()) {
            self.write(field, value);
        } else {
            self.write(
                field,
                &serde_json::to_string(value).expect("any text is JSON"),
            );
        }
    }

    fn record_debug(&mut self, field: &Field, value: &dyn Debug) {
        self.record_str(field, &format!("{value:?}"));
    }
}
