//! The joins that one group could make, best first, while it grows.
//!
//! Each gain, w − γ·volume·(the other's volume)/2m, falls along a line as the group's volume rises,
//! so the order changes only where two lines cross. This is a kinetic heap (Basch, Guibas and
//! Hershberger 1999): each place knows the first crossing below it, and is left alone until then.

/// A crossing is looked at this much early, which is far more than its rounding.
const EARLY: f64 = 1.0 - 1e-9;
/// For a place that must be looked at whatever the volume.
const AT_ONCE: f64 = f64::NEG_INFINITY;

#[derive(Clone, Copy)]
pub struct Offer {
    pub other: u32,
    /// Of the edges between the two groups.
    pub weight: f64,
    /// The other group's.
    pub volume: f64,
}

/// The group that holds the offers.
#[derive(Clone, Copy)]
pub struct Holder {
    pub volume: f64,
    pub repulsion: f64,
}

impl Holder {
    pub fn gain(self, offer: Offer) -> f64 {
        offer.weight - self.repulsion * (self.volume * offer.volume)
    }

    fn prefers(self, one: Offer, another: Offer) -> bool {
        let (gain, rival) = (self.gain(one), self.gain(another));
        gain > rival || (gain == rival && one.other < another.other)
    }

    /// The volume at which `behind` may overtake.
    fn crossing(self, ahead: Offer, behind: Offer) -> f64 {
        let closing = self.repulsion * (ahead.volume - behind.volume);
        if closing > 0.0 {
            (EARLY * (ahead.weight - behind.weight) / closing).max(self.volume.next_up())
        } else {
            f64::INFINITY
        }
    }
}

#[derive(Clone, Copy)]
struct Place {
    offer: Offer,
    /// The volume up to which this place and all below it are in order.
    holds_until: f64,
}

#[derive(Clone, Default)]
pub struct Offers(Vec<Place>);

impl Offers {
    pub fn add(&mut self, offer: Offer) {
        self.0.push(Place { offer, holds_until: AT_ONCE });
        self.unsettle_above(self.0.len() - 1);
    }

    /// The holder's volume must not fall from one call to the next.
    pub fn best(&mut self, holder: Holder) -> Option<Offer> {
        self.settle(0, holder);
        self.0.first().map(|place| place.offer)
    }

    /// Removes what `best` has just returned.
    pub fn remove_best(&mut self) {
        self.0.swap_remove(0);
        if let Some(first) = self.0.first_mut() {
            first.holds_until = AT_ONCE;
        }
    }

    fn unsettle_above(&mut self, mut place: usize) {
        while place > 0 {
            place = (place - 1) / 2;
            if std::mem::replace(&mut self.0[place].holds_until, AT_ONCE) == AT_ONCE {
                return;
            }
        }
    }

    fn settle(&mut self, place: usize, holder: Holder) {
        if self.0.get(place).is_none_or(|place| place.holds_until > holder.volume) {
            return;
        }
        let children = 2 * place + 1..self.0.len().min(2 * place + 3);
        let mut best = place;
        for child in children.clone() {
            self.settle(child, holder);
            if holder.prefers(self.0[child].offer, self.0[best].offer) {
                best = child;
            }
        }
        if best != place {
            self.0.swap(best, place);
            self.0[best].holds_until = AT_ONCE;
            self.settle(best, holder);
        }
        let ahead = self.0[place].offer;
        self.0[place].holds_until = children
            .map(|child| self.0[child])
            .map(|child| child.holds_until.min(holder.crossing(ahead, child.offer)))
            .fold(f64::INFINITY, f64::min);
    }
}
