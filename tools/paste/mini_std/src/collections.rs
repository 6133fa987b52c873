//! The collections of `alloc`, and the hash tables that the real `std` wraps.

pub use core::ops::Bound;
pub use hash_map::HashMap;
pub use hash_set::HashSet;
pub use heap::collections::*;

// The aliases fix hashbrown's allocator, which `HashMap::from` would otherwise leave unknown.
pub mod hash_set {
    pub use hashbrown::hash_set::*;

    pub type HashSet<T, S = super::hash_map::RandomState> = hashbrown::HashSet<T, S>;
}

pub mod hash_map {
    pub use hashbrown::DefaultHashBuilder as RandomState;
    pub use hashbrown::hash_map::*;
    pub use siphasher::sip::SipHasher13 as DefaultHasher;

    pub type HashMap<K, V, S = RandomState> = hashbrown::HashMap<K, V, S>;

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
