//! The choices that make one program.
//!
//! A choice is named by what it decides, so that changing one leaves the others in their places.
//! Options are listed simplest first, so that lowering a choice shrinks the program.

use std::hash::{BuildHasher, Hash};

use fastrand::Rng;
use rustc_hash::FxBuildHasher;

/// Few types or attributes take more choices than this.
const CHOICES_OF_A_TOPIC: u64 = 12;

/// A source of choices.
pub(crate) trait Draw {
    /// A number from 0 up to `count`, which is not zero.
    fn below(&mut self, count: u64) -> u64;

    /// One of `options`, which has some.
    fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.below(options.len() as u64) as usize].clone()
    }

    fn pick_if_any<T: Clone>(&mut self, options: &[T]) -> Option<T> {
        (!options.is_empty()).then(|| self.pick(options))
    }

    fn one_in(&mut self, count: u64) -> bool {
        self.below(count) == count - 1
    }
}

impl Draw for Rng {
    fn below(&mut self, count: u64) -> u64 {
        self.u64(..count)
    }
}

/// How far a program strays from what its pattern says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Liberty {
    /// Each operand that the pattern leaves open is an argument of its own.
    Plain,
    /// It may be a constant or another argument, and values may have more or fewer uses.
    Loose,
    /// Any op may define it. That op's own poison or traps could be held against the rule, so this
    /// is only for rules that fire in no other way.
    Wild,
}

#[derive(Clone, Debug)]
pub(crate) struct Genes {
    seed: u64,
    pub liberty: Liberty,
    /// The choices that do not come from the seed, the newest last.
    set: Vec<(u64, u64)>,
    /// The name and the outcome of each choice that shaped the program.
    used: Vec<(u64, u64)>,
    /// The topics of those choices.
    topics: Vec<u64>,
    topic: u64,
    next: u64,
}

impl Genes {
    pub fn new(seed: u64, liberty: Liberty) -> Self {
        Self {
            seed,
            liberty,
            set: Vec::new(),
            used: Vec::new(),
            topics: Vec::new(),
            topic: 0,
            next: 0,
        }
    }

    /// Names the next choices.
    pub fn about(&mut self, topic: impl Hash) -> &mut Self {
        self.topic = FxBuildHasher.hash_one(topic);
        self.next = self.topic;
        self
    }

    /// Runs `attempt`. If it fails, its choices did not shape the program.
    pub fn attempt<T>(&mut self, attempt: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let (count, topics) = (self.used.len(), self.topics.len());
        attempt(self).or_else(|| {
            self.used.truncate(count);
            self.topics.truncate(topics);
            None
        })
    }

    /// The same, with a few choices made anew.
    pub fn mutated(&self, rng: &mut Rng) -> Self {
        let mut child = self.child();
        // A constant takes several choices, and a guard is met only if all of them are right.
        if let Some(topic) = rng.pick_if_any(&self.topics).filter(|_| !rng.one_in(3)) {
            let names = (1..=CHOICES_OF_A_TOPIC).map(|place| topic.wrapping_add(place));
            child.set.extend(names.map(|name| (name, rng.u64(..))));
            return child;
        }
        for _ in 0..rng.usize(1..=3) {
            let choice = rng.pick_if_any(&self.used);
            child
                .set
                .extend(choice.map(|(name, _)| (name, rng.u64(..))));
        }
        child
    }

    /// Each way to make one choice simpler.
    pub fn simpler(&self) -> impl Iterator<Item = Self> {
        let tame = (self.liberty > Liberty::Plain).then(|| Self {
            liberty: Liberty::Plain,
            ..self.child()
        });
        let lowered = self.used.iter().flat_map(move |&(name, value)| {
            let values = (0..value.min(16)).chain((value > 32).then_some(value / 2));
            values.map(move |value| {
                let mut child = self.child();
                child.set.push((name, value));
                child
            })
        });
        tame.into_iter().chain(lowered)
    }

    fn child(&self) -> Self {
        Self {
            set: self.used.clone(),
            ..Self::new(self.seed, self.liberty)
        }
    }
}

impl Draw for Genes {
    fn below(&mut self, count: u64) -> u64 {
        self.next = self.next.wrapping_add(1);
        let name = self.next;
        let set = self.set.iter().rfind(|&&(other, _)| other == name);
        let fresh = || Rng::with_seed(FxBuildHasher.hash_one((self.seed, name))).u64(..);
        let value = set.map_or_else(fresh, |&(_, value)| value) % count;
        if count > 1 {
            self.used.push((name, value));
            if self.topics.last() != Some(&self.topic) {
                self.topics.push(self.topic);
            }
        }
        value
    }
}
