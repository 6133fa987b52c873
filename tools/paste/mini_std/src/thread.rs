//! Thread-local values, which with one thread are lazy statics.

use crate::sync::LazyLock;
use core::cell::{Cell, RefCell};

pub struct LocalKey<T>(LazyLock<T>);

impl<T> LocalKey<T> {
    pub const fn new(make: fn() -> T) -> Self {
        LocalKey(LazyLock::new(make))
    }

    pub fn with<R>(&self, visit: impl FnOnce(&T) -> R) -> R {
        visit(&self.0)
    }
}

impl<T: Copy> LocalKey<Cell<T>> {
    pub fn get(&self) -> T {
        self.0.get()
    }

    pub fn set(&self, value: T) {
        self.0.set(value);
    }
}

impl<T> LocalKey<RefCell<T>> {
    pub fn with_borrow<R>(&self, visit: impl FnOnce(&T) -> R) -> R {
        visit(&self.0.borrow())
    }

    pub fn with_borrow_mut<R>(&self, visit: impl FnOnce(&mut T) -> R) -> R {
        visit(&mut self.0.borrow_mut())
    }
}

#[macro_export]
macro_rules! thread_local {
    ($($(#[$attribute:meta])* $visibility:vis static $name:ident: $type:ty = $value:expr);* $(;)?) => {
        $($(#[$attribute])* $visibility static $name: $crate::thread::LocalKey<$type> =
            $crate::thread::LocalKey::new(|| $value);)*
    };
}
