//! The sorts of thing that a name can stand for.

use std::ops::{BitOr, BitOrAssign};

/// A set of sorts. One module may hold a type, a function and a macro of the same name, and the way
/// in which code uses the name tells which is meant: `max!(…)` can only be the macro.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Sorts(u8);

impl Sorts {
    pub const NONE: Sorts = Sorts(0);
    pub const MODULE: Sorts = Sorts(1);
    /// A type or a trait.
    pub const TYPE: Sorts = Sorts(2);
    pub const FUNCTION: Sorts = Sorts(4);
    /// Any value that a pattern can name, such as a constant or a tuple struct.
    pub const CONSTANT: Sorts = Sorts(8);
    pub const MACRO: Sorts = Sorts(16);
    pub const ANY: Sorts = Sorts(31);

    /// Functions and constants share one namespace, so one hides the other.
    pub const VALUE: Sorts = Sorts(Sorts::FUNCTION.0 | Sorts::CONSTANT.0);
    /// What `name!(…)` may call. In a bundle, an empty module stands for each procedural macro.
    pub const CALLED_MACRO: Sorts = Sorts(Sorts::MACRO.0 | Sorts::MODULE.0);

    pub fn overlaps(self, other: Sorts) -> bool {
        self.0 & other.0 != 0
    }

    pub fn without(self, other: Sorts) -> Sorts {
        Sorts(self.0 & !other.0)
    }
}

impl BitOr for Sorts {
    type Output = Sorts;

    fn bitor(self, other: Sorts) -> Sorts {
        Sorts(self.0 | other.0)
    }
}

impl BitOrAssign for Sorts {
    fn bitor_assign(&mut self, other: Sorts) {
        *self = *self | other;
    }
}
