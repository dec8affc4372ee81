//! A model that does what no real one should, and a service in this process that offers it.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use parking_lot::Mutex;
use phaseline::catalogue::{Catalogue, Cost, Figure, Model, Output, OutputKind, Tile};
use phaseline::grid::{Columns, Stopped, Value};
use phaseline::http::{Access, App, Site, Timeouts, Tokens, serve};
use phaseline::parameter::{Domain, Interval, Parameter};
use phaseline::service::{DataDir, Limits, Service};

use super::{Client, eventually, lab_tokens};

/// A cell whose `x` is one of these misbehaves; any other returns `x`.
pub const PANICS: f64 = 13.0;
pub const DIVERGES: f64 = 7.0;
/// A cell with this `x` or more runs until its gate is opened or it is stopped.
pub const WAITS: f64 = 100.0;
/// One with this `x` or more never looks at its hook meanwhile, as in a library's call.
pub const IS_DEAF: f64 = 1000.0;

/// A pause point, named by the request's `gate`. Each test uses numbers of its own.
#[derive(Clone, Copy, Default)]
pub struct Gate {
    pub is_open: bool,
    pub entered: usize,
    pub left: usize,
}

static GATES: LazyLock<Mutex<HashMap<u32, Gate>>> = LazyLock::new(Mutex::default);

pub fn gate<T>(number: u32, look: impl FnOnce(&mut Gate) -> T) -> T {
    look(GATES.lock().entry(number).or_default())
}

pub fn wait_for_gate(number: u32, condition: impl Fn(&Gate) -> bool) {
    eventually(|| gate(number, |gate| condition(gate)).then_some(()));
}

const fn number(name: &'static str) -> Parameter {
    Parameter::new(name, "", Domain::Number(Interval::zero_or(1.0, 1e6)))
}

const RIGGED: Model = Model {
    name: "rigged",
    summary: "",
    solver_version: 1,
    parameters: &[number("x"), number("gate"), number("a"), number("b"), number("seconds")],
    required: &[&["x"], &["gate"]],
    outputs: &[
        // It is its own standard error.
        Output::number("y", "").labelled("y <&>").with_bars(&["y"]),
        Output::new("kind", "", OutputKind::Category(&["plain"])),
    ],
    point_example: "x=1 gate=0",
    grid_example: "x=1,2 gate=0",
    figure: Figure { fields: |_| &["y"], boundaries: &[] },
    check: |_| Ok(()),
    // Costly enough that each cell is a tile.
    cost: |request| Cost::micros(1e6 * request.largest("seconds").max(0.1)),
    evaluate,
};

pub static VERSION_1: Catalogue = &[&RIGGED];
pub static VERSION_2: Catalogue = &[&Model { solver_version: 2, ..RIGGED }];

fn evaluate(tile: &Tile, columns: &mut Columns) -> Result<(), Stopped> {
    let (mut xs, mut gates) = (tile.numbers("x"), tile.numbers("gate"));
    tile.fill(columns, || {
        let (x, number) = (*xs.advance(), *gates.advance() as u32);
        assert!(x != PANICS, "unlucky");
        gate(number, |gate| gate.entered += 1);
        if x >= WAITS {
            let is_stopped = || x < IS_DEAF && tile.stop.check().is_err();
            eventually(|| (gate(number, |gate| gate.is_open) || is_stopped()).then_some(()));
        }
        gate(number, |gate| gate.left += 1);
        (x != DIVERGES).then_some([Value::Number(x), Value::Category(0)])
    })
}

pub fn limits(threads: usize) -> Limits {
    Limits {
        threads,
        cache_entries: 100,
        waiting_jobs: 1000,
        disk_bytes: 1 << 30,
        memory_bytes: 1 << 30,
        connections: 1000,
        is_shared: false,
        patience: Duration::from_secs(600),
        expire_after: None,
    }
}

pub struct Rigged {
    pub client: Client,
    pub(super) app: Arc<App>,
    pub(super) runtime: tokio::runtime::Runtime,
}

impl Rigged {
    pub fn start(data_dir: &Path, catalogue: Catalogue, limits: &Limits) -> Self {
        Self::start_with(data_dir, catalogue, limits, Access::Open)
    }

    /// With the callers of [`lab_tokens`].
    pub fn shared(data_dir: &Path, limits: Limits) -> Self {
        let access = Access::Tokens(Tokens::from_file(&lab_tokens(data_dir)).unwrap());
        Self::start_with(data_dir, VERSION_1, &Limits { is_shared: true, ..limits }, access)
    }

    fn start_with(data_dir: &Path, catalogue: Catalogue, limits: &Limits, access: Access) -> Self {
        // A lock is inherited for a moment by any process that another test is starting.
        let directory = eventually(|| DataDir::lock(data_dir).ok());
        let service = Service::open(directory, catalogue, limits).unwrap();
        let timeouts =
            Timeouts { idle: Duration::from_secs(60), transfer: Duration::from_secs(60) };
        let app = App::new(service, access, Site::default(), timeouts);
        let runtime = tokio::runtime::Runtime::new().unwrap();
        let listener = runtime.block_on(tokio::net::TcpListener::bind("127.0.0.1:0")).unwrap();
        let client = Client::new(&listener.local_addr().unwrap().to_string());
        runtime.spawn(serve(listener, app.clone()));
        Self { client, app, runtime }
    }
}

impl Drop for Rigged {
    fn drop(&mut self) {
        self.app.close();
        self.app.service.close();
    }
}
