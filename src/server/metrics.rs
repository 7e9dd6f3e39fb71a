//! Prometheus metrics. Labels come from fixed sets, so no request can add a series.

use std::time::Duration;

use prometheus_client::encoding::EncodeLabelSet;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::Histogram;
use prometheus_client::registry::{Registry, Unit};

use super::hosting::{self, Hosting};
use super::pool::Load;
use crate::ops::operations;

/// The label of every path that is not in the OpenAPI document.
const OTHER_ROUTES: &str = "other";
const BUCKET_SECONDS: [f64; 11] = [
    0.0001, 0.001, 0.005, 0.025, 0.1, 0.25, 0.5, 1.0, 2.5, 5.0, 12.0,
];

#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
struct Outcome {
    route: &'static str,
    status: u16,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
struct Route {
    route: &'static str,
}

pub(super) struct Metrics {
    registry: Registry,
    requests: Family<Outcome, Counter>,
    routes: Vec<RouteMetrics>,
    other_routes: RouteMetrics,
    running: Gauge,
    waiting: Gauge,
}

/// One route's series, looked up once so that recording a success hashes nothing.
struct RouteMetrics {
    route: &'static str,
    successes: Counter,
    durations: Histogram,
}

impl Metrics {
    pub fn new(hosting: &Hosting) -> Self {
        let requests = Family::<_, Counter>::default();
        let (running, waiting) = (Gauge::default(), Gauge::default());
        let durations: Family<_, _> =
            Family::new_with_constructor(|| Histogram::new(BUCKET_SECONDS));
        let mut registry = Registry::with_prefix("tablero");
        registry.register("requests", "Requests answered", requests.clone());
        registry.register_with_unit(
            "request_duration",
            "Time to answer",
            Unit::Seconds,
            durations.clone(),
        );
        registry.register(
            "searches_running",
            "Jobs that have a thread",
            running.clone(),
        );
        registry.register(
            "searches_waiting",
            "Jobs that wait for one",
            waiting.clone(),
        );
        hosting.register_metrics(&mut registry);
        let for_route = |route| RouteMetrics {
            route,
            successes: requests
                .get_or_create(&Outcome { route, status: 200 })
                .clone(),
            durations: durations.get_or_create(&Route { route }).clone(),
        };
        let paths = operations()
            .iter()
            .map(|operation| operation.path.as_str())
            .chain(hosting::paths())
            .chain(["/metrics"]);
        let (routes, other_routes) = (paths.map(for_route).collect(), for_route(OTHER_ROUTES));
        Self {
            registry,
            requests,
            routes,
            other_routes,
            running,
            waiting,
        }
    }

    pub fn record(&self, path: &str, status: u16, took: Duration) {
        let series = self
            .routes
            .iter()
            .find(|series| series.route == path)
            .unwrap_or(&self.other_routes);
        match status {
            200 => series.successes.inc(),
            _ => self
                .requests
                .get_or_create(&Outcome {
                    route: series.route,
                    status,
                })
                .inc(),
        };
        series.durations.observe(took.as_secs_f64());
    }

    pub fn render(&self, load: &Load) -> String {
        self.running.set(load.running as i64);
        self.waiting.set(load.waiting as i64);
        let mut text = String::new();
        prometheus_client::encoding::text::encode(&mut text, &self.registry)
            .expect("a String takes any text");
        text
    }
}
