//! Whose work has the cores, in simulated time and with no threads.

use std::sync::Arc;
use std::time::Duration;

use phaseline::grid::Stop;
use phaseline::service::Capacity;
use phaseline::service::rotation::Rotation;
use phaseline::service::task::{Kind, Task, Turn};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const FOR_EVER: usize = 1 << 40;
const BUDGET: u64 = 1700;

#[derive(Clone, Copy)]
struct Order {
    kind: Kind,
    turns: usize,
    /// For each turn.
    millis: usize,
    memory: u64,
    can_pause: bool,
}

const TILES: Order =
    Order { kind: Kind::Job, turns: FOR_EVER, millis: 20, memory: 0, can_pause: true };
const ENDLESS: Order = Order { millis: FOR_EVER, ..TILES };
const SMALL: Order =
    Order { kind: Kind::Errand, turns: 1, millis: 30, memory: 10, can_pause: true };

struct Lab {
    rotation: Rotation,
    /// Each with the milliseconds that it has run for. A turn's number is its order's place here.
    orders: Vec<(Order, usize)>,
    /// Each with the milliseconds that it has left.
    begun: Vec<(Turn, usize)>,
}

impl Lab {
    fn new(cores: usize) -> Self {
        let rotation = Rotation::new(cores, Capacity { total: BUDGET, is_shared: true });
        Self { rotation, orders: Vec::new(), begun: Vec::new() }
    }

    fn add(&mut self, owner: &str, order: Order) -> (usize, Stop) {
        let (place, stop) = (self.orders.len(), Stop::default());
        let Order { kind, memory, .. } = order;
        let turns = Box::new(std::iter::repeat_n(place, order.turns));
        let work = Arc::new(|_, _: &Stop| ());
        self.rotation.add(
            &owner.into(),
            Task { kind, turns, memory, stop: stop.clone(), work, limit: None },
        );
        self.orders.push((order, 0));
        (place, stop)
    }

    fn deal(&mut self) {
        self.rotation.take_ended();
        for turn in self.rotation.deal() {
            let millis = self.orders[turn.number].0.millis;
            self.begun.push((turn, millis));
        }
        let pausable = self.begun.iter().filter(|(turn, _)| self.orders[turn.number].0.can_pause);
        pausable.for_each(|(turn, _)| turn.signal.confirm_pause());
    }

    fn run(&mut self, millis: usize) {
        for _ in 0..millis {
            // A pause lets the turn that waited for it begin.
            self.deal();
            self.deal();
            self.rotation.charge(Duration::from_millis(1));
            assert!(self.rotation.uses().map(|(_, used)| used.memory).sum::<u64>() <= BUDGET);
            self.begun.retain_mut(|(turn, left)| {
                let (order, ran) = &mut self.orders[turn.number];
                let step = usize::from(turn.signal.is_running());
                (*left, *ran) = (*left - step, *ran + step);
                let has_ended = *left == 0 || step > 0 && order.can_pause && turn.stop.is_raised();
                if has_ended {
                    self.rotation.finish(&turn.owner, &turn.signal);
                }
                !has_ended
            });
        }
    }

    fn ran(&self, place: usize) -> usize {
        self.orders[place].1
    }
}

#[test]
fn a_small_request_runs_at_once_whatever_another_owner_has_sent() {
    let random = &mut ChaCha8Rng::seed_from_u64(0);
    for trial in 0..60 {
        let mut lab = Lab::new(1 + trial % 3);
        for _ in 0..random.random_range(1..40) {
            let order = Order {
                kind: if random.random() { Kind::Job } else { Kind::Errand },
                turns: [1, 5, FOR_EVER][random.random_range(0..3)],
                millis: [1, 20, 500, FOR_EVER][random.random_range(0..4)],
                memory: [0, 100, 1600][random.random_range(0..3)],
                can_pause: random.random(),
            };
            lab.add("a", order);
            lab.run(random.random_range(0..20));
        }
        for _ in 0..3 {
            let (small, _) = lab.add("b", SMALL);
            lab.run(SMALL.millis);
            assert_eq!(lab.ran(small), SMALL.millis, "{trial}");
            lab.run(2 * SMALL.millis);
        }
    }
}

#[test]
fn owners_get_equal_time_however_many_and_long_their_turns() {
    for cores in [1, 2, 3] {
        let mut lab = Lab::new(cores);
        (0..20).for_each(|_| drop(lab.add("many", TILES)));
        lab.add("endless", ENDLESS);
        lab.add("brief", Order { kind: Kind::Errand, millis: 1, ..TILES });
        lab.run(3000);
        for (owner, used) in lab.rotation.uses() {
            let share = used.time.as_secs_f64() / (3.0 * cores as f64);
            assert!((share - 1.0 / 3.0).abs() < 0.03, "{owner} on {cores}: {share}");
        }
    }
}

#[test]
fn a_core_is_to_be_borrowed_only_while_nobody_has_work_for_it() {
    let mut lab = Lab::new(3);
    lab.add("a", Order { turns: 1, ..ENDLESS });
    lab.run(5);
    assert_eq!(lab.rotation.idle_cores(), 2);
    for left in [1, 0, 0] {
        lab.add("b", SMALL);
        lab.deal();
        assert_eq!(lab.rotation.idle_cores(), left);
    }
    lab.run(3 * SMALL.millis);
    assert_eq!(lab.rotation.idle_cores(), 2);
}

#[test]
fn time_left_unused_is_not_saved_up() {
    let mut lab = Lab::new(1);
    lab.add("late", SMALL);
    let (early, _) = lab.add("early", ENDLESS);
    lab.run(5000);
    let before = lab.ran(early);
    lab.add("late", ENDLESS);
    lab.run(1000);
    assert!(lab.ran(early) - before > 400);
}

#[test]
fn an_owners_requests_go_before_their_jobs_and_the_jobs_share_the_rest() {
    let mut lab = Lab::new(1);
    let (long, _) = lab.add("a", ENDLESS);
    lab.run(1000);
    let [(tiles, _), (small, _)] = [TILES, SMALL].map(|order| lab.add("a", order));
    lab.run(SMALL.millis);
    assert_eq!(lab.ran(small), SMALL.millis);
    lab.run(1000);
    assert!((lab.ran(long) - 1000).abs_diff(lab.ran(tiles)) < 100);
}

#[test]
fn turns_that_cannot_pause_never_take_an_owner_past_the_cores() {
    let mut lab = Lab::new(2);
    for _ in 0..10 {
        let (_, stop) = lab.add("a", Order { can_pause: false, ..ENDLESS });
        lab.run(100);
        stop.raise();
    }
    assert_eq!(lab.begun.len(), 2);
}

#[test]
fn a_turn_that_waits_for_memory_is_overtaken_only_by_small_ones() {
    let mut lab = Lab::new(3);
    lab.add("stream", Order { memory: 500, millis: 37, ..TILES });
    lab.run(50);
    lab.add("stream", Order { memory: 300, millis: 53, ..TILES });
    lab.run(500);
    let (large, _) = lab.add("large", Order { memory: 1500, turns: 1, ..TILES });
    let (small, _) = lab.add("small", SMALL);
    lab.run(SMALL.millis);
    assert_eq!(lab.ran(small), SMALL.millis);
    lab.run(200);
    assert_eq!(lab.ran(large), TILES.millis);
}

#[test]
fn a_paused_turn_that_is_stopped_gives_its_memory_back_without_a_core() {
    let mut lab = Lab::new(1);
    let (_, stop) = lab.add("a", Order { memory: 1000, ..ENDLESS });
    lab.run(5);
    lab.add("a", Order { kind: Kind::Errand, ..ENDLESS });
    lab.run(5);
    stop.raise();
    lab.run(1);
    assert!(lab.rotation.uses().all(|(_, used)| used.memory == 0));
}

#[test]
fn one_owner_can_have_nearly_all_and_always_leaves_some() {
    for total in (2..300).chain([1000, 20 << 30]) {
        let capacity = Capacity { total, is_shared: true };
        let most = capacity.largest_share();
        assert!(capacity.allows(most, 0) && !capacity.allows(most + 1, 0), "{total}");
        assert!(capacity.allows(1, most) && (most + 1) as f64 > 0.94 * total as f64, "{total}");
        assert_eq!(Capacity { total, is_shared: false }.largest_share(), total);
    }
}
