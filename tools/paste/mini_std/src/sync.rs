//! Locks for a program with one thread.

pub use core::sync::atomic;
pub use heap::sync::{Arc, Weak};

use core::cell::{LazyCell, OnceCell, RefCell, RefMut};
use core::convert::Infallible;
use core::fmt::{self, Debug, Formatter};
use core::ops::Deref;

/// A cell that may stand in a `static`.
#[derive(Default)]
pub struct Unshared<C>(pub(crate) C);

// SAFETY: nothing here runs two threads at once.
unsafe impl<C> Sync for Unshared<C> {}

impl<C> Deref for Unshared<C> {
    type Target = C;

    fn deref(&self) -> &C {
        &self.0
    }
}

pub type OnceLock<T> = Unshared<OnceCell<T>>;
pub type Mutex<T> = Unshared<RefCell<T>>;
pub type MutexGuard<'a, T> = RefMut<'a, T>;

impl<T> OnceLock<T> {
    pub const fn new() -> Self {
        Unshared(OnceCell::new())
    }
}

impl<T: Debug> Debug for OnceLock<T> {
    fn fmt(&self, formatter: &mut Formatter) -> fmt::Result {
        let unset = format_args!("<uninit>");
        let value = self.get().map_or(&unset as &dyn Debug, |value| value);
        formatter.debug_tuple("OnceLock").field(value).finish()
    }
}

impl<T> Mutex<T> {
    pub const fn new(value: T) -> Self {
        Unshared(RefCell::new(value))
    }

    pub fn lock(&self) -> Result<MutexGuard<'_, T>, Infallible> {
        Ok(self.0.borrow_mut())
    }

    pub fn into_inner(self) -> Result<T, Infallible> {
        Ok(self.0.into_inner())
    }
}

impl<T: Debug> Debug for Mutex<T> {
    fn fmt(&self, formatter: &mut Formatter) -> fmt::Result {
        let value = self.0.try_borrow();
        let data = value.as_ref().map_or(&"<locked>" as &dyn Debug, |value| value);
        let mut fields = formatter.debug_struct("Mutex");
        fields.field("data", data).field("poisoned", &false).finish_non_exhaustive()
    }
}

pub struct Once(OnceLock<()>);

/// `lazy_static` uses this, and older versions of proconio use that crate.
#[allow(clippy::declare_interior_mutable_const)]
pub const ONCE_INIT: Once = Once::new();

impl Once {
    #[allow(clippy::new_without_default)]
    pub const fn new() -> Once {
        Once(OnceLock::new())
    }

    pub fn call_once(&self, job: impl FnOnce()) {
        self.0.get_or_init(job);
    }

    pub fn is_completed(&self) -> bool {
        self.0.get().is_some()
    }
}

pub struct LazyLock<T, F = fn() -> T>(Unshared<LazyCell<T, F>>);

impl<T, F: FnOnce() -> T> LazyLock<T, F> {
    pub const fn new(make: F) -> Self {
        LazyLock(Unshared(LazyCell::new(make)))
    }
}

impl<T, F: FnOnce() -> T> Deref for LazyLock<T, F> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0.0
    }
}
