//! Prometheus metrics. Labels come from fixed sets, so no request can add a series.

use std::time::Duration;

use prometheus_client::encoding::EncodeLabelSet;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::Histogram;
use prometheus_client::registry::{Registry, Unit};

const BUCKET_SECONDS: [f64; 11] = [0.0001, 0.001, 0.005, 0.025, 0.1, 0.25, 0.5, 1.0, 2.5, 5.0, 12.0];

#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
struct Outcome {
    route: &'static str,
    status: u16,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
struct Route {
    route: &'static str,
}

pub(crate) struct Metrics {
    registry: Registry,
    requests: Family<Outcome, Counter>,
    durations: Family<Route, Histogram>,
    searches: Gauge,
}

/// One route's series, looked up once so that recording a success hashes nothing.
pub(super) struct RouteMetrics {
    route: &'static str,
    successes: Counter,
    durations: Histogram,
    requests: Family<Outcome, Counter>,
}

impl Metrics {
    pub(super) fn new() -> Self {
        let (requests, searches) = (Family::default(), Gauge::default());
        let durations: Family<_, _> = Family::new_with_constructor(|| Histogram::new(BUCKET_SECONDS));
        let mut registry = Registry::with_prefix("tablero");
        registry.register("requests", "Requests answered", requests.clone());
        registry.register_with_unit("request_duration", "Time to answer", Unit::Seconds, durations.clone());
        registry.register("searches_running", "Jobs in the search pool", searches.clone());
        Self { registry, requests, durations, searches }
    }

    pub(super) fn for_route(&self, route: &'static str) -> RouteMetrics {
        RouteMetrics {
            route,
            successes: self.requests.get_or_create(&Outcome { route, status: 200 }).clone(),
            durations: self.durations.get_or_create(&Route { route }).clone(),
            requests: self.requests.clone(),
        }
    }

    pub fn render(&self, searches_running: usize) -> String {
        self.searches.set(searches_running as i64);
        let mut text = String::new();
        prometheus_client::encoding::text::encode(&mut text, &self.registry)
            .expect("a String takes any text");
        text
    }
}

impl RouteMetrics {
    pub fn record(&self, status: u16, took: Duration) {
        match status {
            200 => self.successes.inc(),
            _ => self.requests.get_or_create(&Outcome { route: self.route, status }).inc(),
        };
        self.durations.observe(took.as_secs_f64());
    }
}
