//! Thread-local values. A key points to the running thread's value, if that has one.

use crate::sync::Unshared;
use core::cell::{Cell, RefCell};
use core::{iter, mem, ptr};
use heap::boxed::Box;

#[derive(Clone, Copy)]
enum State {
    Unset,
    Alive(*mut ()),
    Destroyed,
}

/// A value that the running thread has made.
struct Made {
    key: &'static Cell<State>,
    /// The state of `key`, while another thread runs.
    set_aside: Cell<State>,
    /// Taken when it runs. A value that needs none stays readable from other destructors.
    destructor: Cell<Option<unsafe fn(*mut ())>>,
    older: Option<&'static Made>,
}

static NEWEST: Unshared<Cell<Option<&'static Made>>> = Unshared(Cell::new(None));

fn newest_first() -> impl Iterator<Item = &'static Made> {
    iter::successors(NEWEST.get(), |made| made.older)
}

/// Ends the running thread's values, with any that their destructors make.
pub fn destroy_all() {
    let next = || newest_first().find_map(|made| Some((made.key, made.destructor.take()?)));
    while let Some((key, destructor)) = next() {
        if let State::Alive(value) = key.replace(State::Destroyed) {
            // SAFETY: the destructor is for this key's type, and the key now denies the value.
            unsafe { destructor(value) };
        }
    }
}

/// Runs `job` with values of its own.
pub fn as_new_thread(job: impl FnOnce()) {
    newest_first().for_each(|made| made.set_aside.set(made.key.replace(State::Unset)));
    let outer = NEWEST.take();
    job();
    destroy_all();
    newest_first().for_each(|made| made.key.set(State::Unset));
    NEWEST.set(outer);
    newest_first().for_each(|made| made.key.set(made.set_aside.get()));
}

pub struct LocalKey<T: 'static> {
    state: Unshared<Cell<State>>,
    make: fn() -> T,
}

impl<T> LocalKey<T> {
    pub const fn new(make: fn() -> T) -> Self {
        LocalKey { state: Unshared(Cell::new(State::Unset)), make }
    }

    pub fn with<F: FnOnce(&T) -> R, R>(&'static self, visit: F) -> R {
        let value = match self.state.get() {
            State::Alive(value) => value,
            State::Unset => self.start(self.make),
            State::Destroyed => panic!("a thread-local value was used after its destructor"),
        };
        // SAFETY: it is a `T`, and is freed only once its thread has ended.
        visit(unsafe { &*value.cast() })
    }

    #[cold]
    fn start(&'static self, make: impl FnOnce() -> T) -> *mut () {
        // Allocating first lets a large value be built in place, and not on the stack.
        let value = Box::into_raw(Box::write(Box::new_uninit(), make())).cast();
        // SAFETY: it is called once, with `value`.
        let destructor: unsafe fn(*mut ()) =
            |value| unsafe { ptr::drop_in_place(value.cast::<T>()) };
        NEWEST.set(Some(Box::leak(Box::new(Made {
            key: &self.state,
            set_aside: Cell::new(State::Unset),
            destructor: Cell::new(mem::needs_drop::<T>().then_some(destructor)),
            older: NEWEST.get(),
        }))));
        self.state.set(State::Alive(value));
        value
    }
}

impl<T: Copy> LocalKey<Cell<T>> {
    pub fn get(&'static self) -> T {
        self.with(Cell::get)
    }

    /// As in `std`, a first `set` takes the place of the initialiser.
    pub fn set(&'static self, value: T) {
        if let State::Unset = self.state.get() {
            self.start(|| Cell::new(value));
        }
        self.with(|cell| cell.set(value));
    }
}

impl<T> LocalKey<RefCell<T>> {
    pub fn with_borrow<F: FnOnce(&T) -> R, R>(&'static self, visit: F) -> R {
        self.with(|cell| visit(&cell.borrow()))
    }

    pub fn with_borrow_mut<F: FnOnce(&mut T) -> R, R>(&'static self, visit: F) -> R {
        self.with(|cell| visit(&mut cell.borrow_mut()))
    }
}

#[macro_export]
macro_rules! thread_local {
    ($($(#[$attribute:meta])* $visibility:vis static $name:ident: $type:ty = $value:expr);* $(;)?) => {
        $($(#[$attribute])* $visibility static $name: $crate::thread::LocalKey<$type> =
            $crate::thread::LocalKey::new(|| $value);)*
    };
}
