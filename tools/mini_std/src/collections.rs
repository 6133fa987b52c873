//! The collections of `alloc`, and the hash tables that the real `std` wraps.

pub use core::ops::Bound;
pub use hashbrown::{HashMap, HashSet, hash_set};
pub use heap::collections::*;

pub mod hash_map {
    pub use hashbrown::DefaultHashBuilder as RandomState;
    pub use hashbrown::hash_map::*;

    // The only stable name for SipHash outside `std`.
    #[allow(deprecated)]
    pub type DefaultHasher = core::hash::SipHasher;

    /// In the prelude, to give hashbrown's type the constructor that `std`'s has.
    pub trait NewRandomState {
        fn new() -> Self;
    }

    impl NewRandomState for RandomState {
        fn new() -> Self {
            RandomState::default()
        }
    }
}
