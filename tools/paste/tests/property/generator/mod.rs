//! Random programs of three crates, in which a wrong paste tends to compile and print something else.
//!
//! A program is a list of *trials*, each of which prints one line. `cutting` makes the trials that a
//! wrong cut changes, and `merging` those in which a crate differs from a module.

mod cutting;
mod merging;

use judge::Rng;

/// Each depends on those before it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Crate {
    Base,
    Middle,
    Solution,
}

impl Crate {
    pub const ALL: [Crate; 3] = [Crate::Base, Crate::Middle, Crate::Solution];

    pub fn name(self) -> &'static str {
        ["base", "middle", "solution"][self as usize]
    }

    /// Starts a path into this crate. It is later spelled as the crate that holds the path needs.
    fn placeholder(self) -> String {
        format!("@{}", self.name())
    }
}

pub struct Generator {
    rng: Rng,
    count: usize,
    /// The items at the top of each crate.
    sources: [String; 3],
}

impl Generator {
    /// The program is to be compiled with `--cfg judge`. Names that start with `cut_` are unused.
    pub fn program(seed: u64, cutting_trials: usize, merging_trials: usize) -> Generator {
        let mut all =
            Generator { rng: Rng::with_seed(seed), count: 0, sources: Default::default() };
        let mut modules = Vec::new();
        modules.extend((0..cutting_trials).map(|number| all.cutting_trial(number)));
        modules.extend((0..merging_trials).map(|number| all.merging_trial(number)));
        let line = |path: &String| format!("println!(\"{} {{}}\", {path}::run());\n", &path[1..]);
        let main = format!("fn main() {{\n{}}}", String::from_iter(modules.iter().map(line)));
        all.add(Crate::Solution, &main);
        all
    }

    pub fn source(&self, own: Crate) -> String {
        self.sources[own as usize].replace(&own.placeholder(), "crate").replace('@', "")
    }

    fn choose(&mut self, count: usize) -> usize {
        self.rng.usize(..count)
    }

    /// One of the crates from `first` through `last`.
    fn crate_between(&mut self, first: Crate, last: Crate) -> Crate {
        Crate::ALL[self.rng.usize(first as usize..=last as usize)]
    }

    fn fresh(&mut self, stem: &str) -> String {
        self.count += 1;
        format!("{stem}{}", self.count)
    }

    fn add(&mut self, home: Crate, items: &str) {
        self.sources[home as usize] += &format!("{items}\n");
    }

    /// Adds a module to the top of `home`, and returns its path.
    fn module(&mut self, home: Crate, body: &str) -> String {
        let name = self.fresh("m");
        self.add(home, &format!("pub mod {name} {{\n{body}\n}}"));
        format!("{}::{name}", home.placeholder())
    }
}
