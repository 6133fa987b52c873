//! The crates of a paste: the solution and each library.

use std::iter;
use std::ops::{Index, IndexMut};

/// The solution or one of its libraries. Units are ordered as they stand in the file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Unit {
    #[default]
    Solution,
    /// The number is the library's position in [`PerUnit::libraries`].
    Library(usize),
}

impl Unit {
    pub fn is_library(self) -> bool {
        self != Unit::Solution
    }
}

/// One value for each unit, indexed by [`Unit`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PerUnit<T> {
    pub solution: T,
    pub libraries: Vec<T>,
}

impl<T> PerUnit<T> {
    pub fn new(solution: T) -> PerUnit<T> {
        PerUnit { solution, libraries: Vec::new() }
    }

    /// Adds the value of the next library, and returns that library.
    pub fn push(&mut self, value: T) -> Unit {
        self.libraries.push(value);
        Unit::Library(self.libraries.len() - 1)
    }

    /// The solution, and then each library.
    pub fn units(&self) -> impl Iterator<Item = Unit> + use<T> {
        iter::once(Unit::Solution).chain((0..self.libraries.len()).map(Unit::Library))
    }
    pub fn iter(&self) -> impl Iterator<Item = (Unit, &T)> {
        self.units().map(|unit| (unit, &self[unit]))
    }

    pub fn map<U>(&self, mut convert: impl FnMut(Unit, &T) -> U) -> PerUnit<U> {
        let solution = convert(Unit::Solution, &self.solution);
        let libraries = self.iter().skip(1).map(|(unit, value)| convert(unit, value)).collect();
        PerUnit { solution, libraries }
    }
}

impl<T> Index<Unit> for PerUnit<T> {
    type Output = T;

    fn index(&self, unit: Unit) -> &T {
        match unit {
            Unit::Solution => &self.solution,
            Unit::Library(position) => &self.libraries[position],
        }
    }
}

impl<T> IndexMut<Unit> for PerUnit<T> {
    fn index_mut(&mut self, unit: Unit) -> &mut T {
        match unit {
            Unit::Solution => &mut self.solution,
            Unit::Library(position) => &mut self.libraries[position],
        }
    }
}
