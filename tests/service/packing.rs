//! The store's packing of numbers, which must lose nothing.

use phaseline::service::packing::{pack, unpack};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::support::{Server, square};

fn bytes_of(numbers: &[u64]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

/// Any bits at all, runs of one value, and smooth curves that cross zero.
fn column() -> impl Strategy<Value = Vec<u64>> {
    let special = [0.0, -0.0, f64::NAN, f64::INFINITY, f64::MIN, 5e-324].map(f64::to_bits);
    let curve = |(count, step): (u32, f64)| {
        (0..count).map(|cell| (1.0 + step * f64::from(cell)).cos().to_bits()).collect()
    };
    let run = prop_oneof![
        vec(any::<u64>(), 0..20),
        (prop::sample::select(special.to_vec()), 0..20usize)
            .prop_map(|(bits, count)| vec![bits; count]),
        (0..100u32, (-16.0..0.0).prop_map(|power| 10f64.powf(power))).prop_map(curve),
    ];
    vec(run, 0..5).prop_map(|runs| runs.concat())
}

/// Stores hold these bytes, so they may never change.
#[test]
fn the_format_is_sixth_differences_with_their_lengths_first() {
    // The differences are 100 times 1, −5, 10, −10, 5, −1 and 0.
    let packed = [0x21, 0x22, 0x12, 0x00, 200, 0xe7, 3, 0xd0, 7, 0xcf, 7, 0xe8, 3, 199];
    assert_eq!(pack(&bytes_of(&[100; 7])), packed);
    assert_eq!(unpack(&packed, 7), Some(bytes_of(&[100; 7])));
}

#[test]
fn a_job_is_charged_for_what_it_takes_once_packed() {
    let server = Server::start(&["--disk-budget", "30MB"]);
    let job = server.run(square(500));
    let (plain, stored) = (500.0 * 500.0 * 82.0, server.metric("store_bytes"));
    assert!(stored < 0.5 * plain, "{stored}");
    let usage = server.get("/usage").json();
    let charged = usage["owners"][0]["usage"]["disk_bytes"].as_f64().unwrap();
    assert!((0.9 * stored..stored).contains(&charged), "{charged} of {stored}");
    let advice = server.post("/jobs", square(590)).problem(507, "disk_budget");
    assert!(advice.contains(&format!("({:.1} MiB", charged / 1048576.0)), "{advice}");
    let direct = server.get("/grid?alpha=0:1:500&rho=0:1:500&format=npz");
    assert!(server.result(&job, "format=npz").body == direct.body);
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::with_cases(2000)
    })]

    #[test]
    fn every_bit_comes_back(numbers in column()) {
        let bytes = bytes_of(&numbers);
        prop_assert_eq!(unpack(&pack(&bytes), numbers.len()), Some(bytes));
    }

    #[test]
    fn damage_gives_nothing_or_other_numbers(numbers in column(), place: usize, flip in 1..=255u8) {
        let bytes = bytes_of(&numbers);
        let mut packed = pack(&bytes);
        let payload = numbers.len().div_ceil(2)..packed.len();
        prop_assume!(!payload.is_empty());
        prop_assert_eq!(unpack(&packed[..packed.len() - 1], numbers.len()), None);
        prop_assert_eq!(unpack(&packed, usize::MAX), None);
        let place = place % packed.len();
        packed[place] ^= flip;
        let found = unpack(&packed, numbers.len());
        prop_assert!(!payload.contains(&place) || found != Some(bytes));
    }
}
