//! `belief-propagation`: a mean a and a variance v on each message from an entry i to a
//! measurement μ (Krzakala et al. 2012).
//!
//! ```text
//! ω = Σⱼ A_μj·a_j→μ        V = Σⱼ A²_μj·v_j→μ        over j ≠ i
//! ```
//!
//! With g and p the response to those, μ sends i the field A_μi·g and the precision A²_μi·p.
//! The message i → μ is the denoiser's estimate from all others. Entries are updated in turn.

use crate::algorithms::sensing::iterative::{
    self, INSTEAD_OF_AMP, Iteration, bayesian, learned_by,
};
use crate::algorithms::sensing::{Learned, Matrices, Needs, Solver, System};
use crate::denoiser::{Denoiser, Estimates, Seen};
use crate::likelihood::Likelihood;
use crate::numerics::vector::distance_squared;

pub const SOLVER: Solver = Solver {
    name: "belief-propagation",
    options: bayesian::OPTIONS,
    check: bayesian::check,
    needs: Needs::Columns,
    cost: |size| iterative::cost(5.0 * size.stored, size.bytes_with(2.0 * size.stored)),
    solve: |system, settings, clock| {
        let (denoiser, likelihood) = bayesian::start(system, settings);
        iterative::solve_if_random(
            system,
            Propagation::new(system, denoiser, likelihood),
            settings,
            clock,
        )
    },
    instead: INSTEAD_OF_AMP,
    theory: bayesian::state_evolution(Matrices::IndependentEntries),
};

#[derive(Clone, Copy)]
struct Message {
    a: f64,
    v: f64,
}

struct Propagation<'a, D, L> {
    system: &'a System,
    denoiser: D,
    likelihood: L,
    estimates: Estimates,
    /// For each column, one for each entry that it holds.
    messages: Vec<Vec<Message>>,
}

impl<'a, D: Denoiser, L> Propagation<'a, D, L> {
    fn new(system: &'a System, denoiser: D, likelihood: L) -> Self {
        let estimates = Estimates::new(&denoiser, system.columns());
        let from_entry = |index: usize| {
            let first = Message { a: estimates.means[index], v: estimates.variances[index] };
            vec![first; system.a.column(index).entries().len()]
        };
        let messages = (0..system.columns()).map(from_entry).collect();
        Self { system, denoiser, likelihood, estimates, messages }
    }

    /// ω and V over all j. They are summed afresh in each step, since V falls by many decades.
    fn totals(&self) -> [Vec<f64>; 2] {
        let mut omega = vec![0.0; self.system.rows()];
        let mut big_v = omega.clone();
        for (index, messages) in self.messages.iter().enumerate() {
            for ((row, entry), message) in self.system.a.column(index).entries().zip(messages) {
                omega[row] += entry * message.a;
                big_v[row] += entry * entry * message.v;
            }
        }
        [omega, big_v]
    }
}

impl<D: Denoiser, L: Likelihood> Iteration for Propagation<'_, D, L> {
    fn step(&mut self) -> f64 {
        let [mut omega, mut big_v] = self.totals();
        let Self { system, denoiser, likelihood, estimates, messages } = self;
        likelihood.learn(&system.y, &omega, &big_v);
        let mut incoming = Vec::new();
        for (index, messages) in messages.iter_mut().enumerate() {
            let column = system.a.column(index);
            incoming.clear();
            incoming.extend(column.entries().zip(&*messages).map(|((row, entry), message)| {
                omega[row] -= entry * message.a;
                big_v[row] = (big_v[row] - entry * entry * message.v).max(0.0);
                let response = likelihood.respond(system.y[row], omega[row], big_v[row]);
                [entry * response.g, entry * entry * response.precision]
            }));
            let [field, precision] =
                incoming.iter().fold([0.0; 2], |sum, own| [sum[0] + own[0], sum[1] + own[1]]);
            estimates.set(index, denoiser.estimate(Seen::from_field(field, precision)));

            for (((row, entry), message), own) in column.entries().zip(messages).zip(&incoming) {
                if entry != 0.0 {
                    let cavity =
                        denoiser.estimate(Seen::from_field(field - own[0], precision - own[1]));
                    *message = Message { a: cavity.mean, v: cavity.variance };
                    omega[row] += entry * message.a;
                    big_v[row] += entry * entry * message.v;
                }
            }
        }
        denoiser.learn(estimates);
        distance_squared(&system.y, &omega)
    }

    fn estimates(&self) -> &Estimates {
        &self.estimates
    }

    fn learned(&self) -> Option<Learned> {
        learned_by(&self.denoiser, &self.likelihood)
    }
}
