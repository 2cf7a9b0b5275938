//! Writes each log event as one line of JSON.
//!
//! The line is the same that `tracing_subscriber`'s own JSON format writes. That format passes
//! every few bytes through `fmt::Write`, which would cost a tenth of a one-case request's time.

use std::{fmt::Debug, io::Write};

use serde::Serialize;
use tracing::{
    Event, Subscriber,
    field::{Field, Visit},
};
use tracing_appender::non_blocking::NonBlocking;
use tracing_subscriber::{
    Layer,
    fmt::{
        format::Writer,
        time::{FormatTime, SystemTime},
    },
    layer::Context,
};

pub struct JsonLog(pub NonBlocking);

impl<S: Subscriber> Layer<S> for JsonLog {
    fn on_event(&self, event: &Event<'_>, _: Context<'_, S>) {
        let mut start = String::with_capacity(256);
        start.push_str(r#"{"timestamp":""#);
        let _ = SystemTime.format_time(&mut Writer::new(&mut start));
        start.extend([r#"","level":""#, event.metadata().level().as_str(), "\""]);

        let mut line = Line(start.into_bytes());
        event.record(&mut line);
        line.0.extend_from_slice(b"}\n");
        let _ = self.0.clone().write_all(&line.0);
    }
}

struct Line(Vec<u8>);

impl Line {
    /// A field's name is an identifier in the source, so only its value needs escaping.
    fn member(&mut self, field: &Field, value: impl Serialize) {
        self.0.extend_from_slice(b",\"");
        self.0.extend_from_slice(field.name().as_bytes());
        self.0.extend_from_slice(b"\":");
        let _ = serde_json::to_writer(&mut self.0, &value);
    }
}

impl Visit for Line {
    fn record_u64(&mut self, field: &Field, value: u64) {
        self.member(field, value);
    }

    fn record_f64(&mut self, field: &Field, value: f64) {
        self.member(field, value);
    }

    fn record_str(&mut self, field: &Field, value: &str) {
        self.member(field, value);
    }

    fn record_debug(&mut self, field: &Field, value: &dyn Debug) {
        self.member(field, format!("{value:?}"));
    }
}
