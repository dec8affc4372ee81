//! Curves in the plot's own square, where both coordinates run from 0 to 1.

/// A point that is not finite breaks a curve.
pub type Spot = [f64; 2];
pub const BREAK: Spot = [f64::NAN; 2];

pub fn is_drawable(spot: &Spot) -> bool {
    spot.iter().all(|coordinate| coordinate.is_finite())
}

/// The runs of a curve that lie between `corner` and (1, 1). A lone point is a run of one.
pub fn visible_runs(curve: &[Spot], corner: Spot) -> Vec<Vec<Spot>> {
    let mut runs: Vec<Vec<Spot>> = Vec::new();
    for unbroken in curve.split(|spot| !is_drawable(spot)) {
        if let [lone] = *unbroken {
            runs.extend(clip(lone, lone, corner).map(|_| vec![lone]));
        }
        let mut end = None;
        for [from, to] in unbroken.windows(2).filter_map(|pair| clip(pair[0], pair[1], corner)) {
            match runs.last_mut() {
                Some(run) if end == Some(from) => run.push(to),
                _ => runs.push(vec![from, to]),
            }
            end = Some(to);
        }
    }
    runs
}

/// Liang and Barsky's method.
fn clip(from: Spot, to: Spot, corner: Spot) -> Option<[Spot; 2]> {
    const SLACK: f64 = 1e-9;
    let (mut enters, mut leaves) = (0f64, 1f64);
    for side in 0..2 {
        let (step, walls) = (to[side] - from[side], corner[side] - SLACK..=1.0 + SLACK);
        if step == 0.0 && !walls.contains(&from[side]) {
            return None;
        } else if step != 0.0 {
            let [a, b] = [walls.start(), walls.end()].map(|wall| (wall - from[side]) / step);
            (enters, leaves) = (enters.max(a.min(b)), leaves.min(a.max(b)));
        }
    }
    let at = |share: f64| match share {
        1.0 => to,
        _ => [0, 1].map(|side| from[side] + share * (to[side] - from[side])),
    };
    (enters <= leaves).then(|| [at(enters), at(leaves)])
}

/// `curve` from 0 to 1, sampled more finely where it bends or ends.
pub fn sample(curve: impl Fn(f64) -> Spot) -> Vec<Spot> {
    const PIECES: usize = 24;
    let at = |piece: usize| (piece as f64 / PIECES as f64, curve(piece as f64 / PIECES as f64));
    let knots: Vec<_> = (0..=PIECES).map(at).collect();
    let mut spots = vec![knots[0].1];
    for pair in knots.windows(2) {
        refine(&curve, pair[0], pair[1], 9, &mut spots);
    }
    spots
}

fn refine(
    curve: &impl Fn(f64) -> Spot,
    from: (f64, Spot),
    to: (f64, Spot),
    depth: usize,
    spots: &mut Vec<Spot>,
) {
    const STRAIGHT: f64 = 5e-4;
    let (a, b) = (from.1, to.1);
    let is_far_outside = |side: usize| a[side].max(b[side]) < -0.5 || a[side].min(b[side]) > 1.5;
    let is_whole = is_drawable(&a) && is_drawable(&b);
    if depth > 0
        && (is_drawable(&a) || is_drawable(&b))
        && !(is_whole && (0..2).any(is_far_outside))
    {
        let middle = from.0.midpoint(to.0);
        let (m, chord) = (curve(middle), [b[0] - a[0], b[1] - a[1]]);
        let area = (chord[0] * (m[1] - a[1]) - chord[1] * (m[0] - a[0])).abs();
        if area <= STRAIGHT * libm::hypot(chord[0], chord[1]) && is_whole {
            spots.push(m);
        } else {
            refine(curve, from, (middle, m), depth - 1, spots);
            return refine(curve, (middle, m), to, depth - 1, spots);
        }
    }
    spots.push(b);
}
