//! What `/metrics` reports.

use std::time::Duration;

use prometheus_client::encoding::EncodeLabelSet;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::{Metric, Registry};

use super::State;

#[derive(Clone, Debug, Hash, PartialEq, Eq, EncodeLabelSet)]
struct Answered {
    route: String,
    status: u16,
}

type Label<T> = [(&'static str, T); 1];

pub struct Metrics {
    registry: Registry,
    requests: Family<Answered, Counter>,
    latency: Family<Label<String>, Histogram, fn() -> Histogram>,
    jobs_ended: Family<Label<&'static str>, Counter>,
    pub(super) jobs_waiting: Gauge,
    pub(super) cells: Counter,
    pub(super) cache_hits: Counter,
    pub(super) cache_misses: Counter,
    pub(super) cache_entries: Gauge,
    pub(super) store_bytes: Gauge,
    pub(super) budget_bytes: Gauge,
}

fn register<M: Metric + Clone>(registry: &mut Registry, name: &str, help: &str, metric: M) -> M {
    registry.register(name, help, metric.clone());
    metric
}

impl Default for Metrics {
    fn default() -> Self {
        let mut registry = Registry::with_prefix("phaseline");
        let r = &mut registry;
        let histogram: fn() -> Histogram = || Histogram::new(exponential_buckets(1e-4, 4.0, 11));
        let latency = Family::new_with_constructor(histogram);
        Self {
            requests: register(r, "http_requests", "Requests answered", Family::default()),
            latency: register(r, "http_request_duration_seconds", "Time to the headers", latency),
            jobs_ended: register(r, "jobs_ended", "Jobs that have ended", Family::default()),
            jobs_waiting: register(r, "jobs_waiting", "Jobs queued or running", Gauge::default()),
            cells: register(r, "cells", "Grid cells computed", Counter::default()),
            cache_hits: register(r, "cache_hits", "Points found in the cache", Counter::default()),
            cache_misses: register(r, "cache_misses", "Points computed", Counter::default()),
            cache_entries: register(r, "cache_entries", "Points in the cache", Gauge::default()),
            store_bytes: register(r, "store_bytes", "Size of the stored jobs", Gauge::default()),
            budget_bytes: register(r, "disk_budget_bytes", "The disk budget", Gauge::default()),
            registry,
        }
    }
}

impl Metrics {
    /// `route` is a pattern such as `/jobs/{id}`, so that users cannot mint labels.
    pub fn count_request(&self, route: &str, status: u16, elapsed: Duration) {
        self.requests.get_or_create(&Answered { route: route.into(), status }).inc();
        self.latency.get_or_create(&[("route", route.into())]).observe(elapsed.as_secs_f64());
    }

    pub(super) fn count_ending(&self, state: State) {
        self.jobs_ended.get_or_create(&[("state", state.name())]).inc();
    }

    pub(super) fn encode(&self) -> String {
        let mut text = String::new();
        prometheus_client::encoding::text::encode(&mut text, &self.registry)
            .expect("writing to a String cannot fail");
        text
    }
}
