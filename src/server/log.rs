//! Writes tracing's events to standard output, as text or JSON.
//!
//! Every request is logged, and `/move` has only a microsecond or so to spare. So a line is put together with
//! no allocation or system call, and one thread writes them in batches.

use std::fmt::Debug;
use std::io::Write;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use tracing::field::{Field, Visit};
use tracing::level_filters::LevelFilter;
use tracing::{Event, Metadata, Subscriber, span};

use super::MIB;
use super::settings::LogFormat;

const FLUSH_INTERVAL: Duration = Duration::from_millis(20);
/// If nothing reads the log, lines are dropped rather than stalling requests or filling memory.
const MAX_PENDING_BYTES: usize = 4 * MIB;

#[derive(Default)]
struct Pending {
    lines: Vec<u8>,
    dropped: u64,
    /// The current second, and its date and time, which is slow to work out.
    second: (u64, String),
}

struct Log {
    format: LogFormat,
    level: LevelFilter,
    pending: Arc<Mutex<Pending>>,
}

/// Dropping it writes the last lines.
pub(super) struct Flusher {
    stop: mpsc::Sender<()>,
    stopped: mpsc::Receiver<()>,
}

impl Drop for Flusher {
    fn drop(&mut self) {
        // A blocked standard output must not keep the process from exiting.
        if self.stop.send(()).is_ok() {
            let _ = self.stopped.recv_timeout(Duration::from_millis(500));
        }
    }
}

pub(super) fn start(format: LogFormat, level: LevelFilter) -> Flusher {
    let pending = Arc::<Mutex<Pending>>::default();
    // This fails only where a program that embeds the server has its own subscriber, which is then used.
    let _ = tracing::subscriber::set_global_default(Log { format, level, pending: pending.clone() });
    let ((stop, told_to_stop), (closes_when_stopped, stopped)) = (mpsc::channel(), mpsc::channel::<()>());
    std::thread::spawn(move || {
        let (_closes_when_stopped, mut batch) = (closes_when_stopped, Vec::new());
        loop {
            let is_last = told_to_stop.recv_timeout(FLUSH_INTERVAL).is_ok();
            flush(&pending, &mut batch);
            if is_last {
                return;
            }
        }
    });
    Flusher { stop, stopped }
}

fn flush(pending: &Mutex<Pending>, batch: &mut Vec<u8>) {
    let dropped = {
        let mut pending = lock(pending);
        std::mem::swap(&mut pending.lines, batch);
        std::mem::take(&mut pending.dropped)
    };
    // There is nowhere left to report a log that cannot be written.
    let _ = std::io::stdout().write_all(batch);
    batch.clear();
    if dropped > 0 {
        tracing::warn!(lines = dropped, "dropped log lines that were not read in time");
    }
}

fn lock(pending: &Mutex<Pending>) -> MutexGuard<'_, Pending> {
    pending.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Subscriber for Log {
    fn enabled(&self, metadata: &Metadata<'_>) -> bool {
        metadata.is_event() && *metadata.level() <= self.level
    }

    fn event(&self, event: &Event<'_>) {
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        let Pending { lines, dropped, second } = &mut *lock(&self.pending);
        if lines.len() > MAX_PENDING_BYTES {
            *dropped += 1;
            return;
        }
        if second.0 != now.as_secs() {
            let stamp = humantime::format_rfc3339_seconds(UNIX_EPOCH + now).to_string();
            *second = (now.as_secs(), stamp.trim_end_matches('Z').to_owned());
        }
        let mut padded = itoa::Buffer::new();
        let (time, millis) = (second.1.as_str(), &padded.format(1000 + now.subsec_millis())[1..]);
        let (mut line, level) =
            (Line { format: self.format, bytes: lines }, event.metadata().level().as_str());
        match self.format {
            LogFormat::Text => line.push([time, ".", millis, "Z ", level]),
            LogFormat::Json => {
                line.push(["{\"time\":\"", time, ".", millis, "Z\",\"level\":\"", level, "\""])
            }
        }
        event.record(&mut line);
        line.push([if self.format == LogFormat::Json { "}\n" } else { "\n" }]);
    }

    // Spans are never enabled.
    fn new_span(&self, _: &span::Attributes<'_>) -> span::Id {
        span::Id::from_u64(1)
    }
    fn record(&self, _: &span::Id, _: &span::Record<'_>) {}
    fn record_follows_from(&self, _: &span::Id, _: &span::Id) {}
    fn enter(&self, _: &span::Id) {}
    fn exit(&self, _: &span::Id) {}
}

struct Line<'a> {
    format: LogFormat,
    bytes: &'a mut Vec<u8>,
}

impl Line<'_> {
    fn push<const N: usize>(&mut self, parts: [&str; N]) {
        for part in parts {
            self.bytes.extend_from_slice(part.as_bytes());
        }
    }

    fn name(&mut self, field: &Field) {
        match (self.format, field.name()) {
            (LogFormat::Text, "message") => self.push([" "]),
            (LogFormat::Text, name) => self.push([" ", name, "="]),
            (LogFormat::Json, name) => self.push([",\"", name, "\":"]),
        }
    }
}

impl Visit for Line<'_> {
    fn record_u64(&mut self, field: &Field, value: u64) {
        self.name(field);
        self.push([itoa::Buffer::new().format(value)]);
    }

    /// A client's text is quoted and escaped unless it is plain, so it cannot pass for a field or a line.
    fn record_str(&mut self, field: &Field, value: &str) {
        self.name(field);
        let is_plain = || value.bytes().all(|byte| byte.is_ascii_graphic() && !matches!(byte, b'"' | b'='));
        if self.format == LogFormat::Text && (field.name() == "message" || is_plain()) {
            self.push([value]);
        } else {
            serde_json::to_writer(&mut *self.bytes, value).expect("a Vec takes any text");
        }
    }

    fn record_debug(&mut self, field: &Field, value: &dyn Debug) {
        self.record_str(field, &format!("{value:?}"));
    }
}
