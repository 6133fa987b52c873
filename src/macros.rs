//! The macros that `#[macro_use] extern crate cplib;` puts in place of proconio's and `std`'s.

/// proconio's `input!`, with a faster reader behind it. It writes the output before it waits.
///
/// Inside [`run`](crate::run), `input! { try from input, rows: u32 as "a number of rows" }` returns
/// an [`Error`](crate::Error) on bad input.
#[macro_export]
macro_rules! input {
    // proconio has `std` parse each integer, which is slow. So these rules look for the integers in
    // the common shapes, and leave all else to proconio.
    (@$s:ident i32) => { $s.integer::<i32>() };
    (@$s:ident u32) => { $s.integer::<u32>() };
    (@$s:ident i64) => { $s.integer::<i64>() };
    (@$s:ident u64) => { $s.integer::<u64>() };
    (@$s:ident usize) => { $s.integer::<usize>() };
    (@$s:ident ($($kind:tt),+)) => { ($($crate::input!(@$s $kind),)+) };
    (@$s:ident [$kind:tt; $len:expr]) => {
        (0..$len).map(|_| $crate::input!(@$s $kind)).collect::<Vec<_>>()
    };
    (@$s:ident [$kind:tt, $($len:tt)*]) => { compile_error!("a list is `[i32; n]`, with a semicolon") };
    (@$s:ident $kind:tt) => { $crate::__proconio::read_value!(from &mut $s, $kind) };

    (try from $input:expr, $($name:ident: $type:ty as $what:expr),* $(,)?) => {$(
        let $name = $crate::__proconio::read_value!(from &mut *$input, with $crate::expect::<$type>($what))?;
    )*};
    (from $source:expr, $($rest:tt)*) => { $crate::__proconio::input! { from $source, $($rest)* } };
    ($($($name:ident)+: $kind:tt),* $(,)?) => {
        let mut reader = $crate::__reader();
        $(let $($name)+ = $crate::input!(@reader $kind);)*
        reader.finish();
        drop(reader);
    };
    ($($($name:ident)+: $kind:tt $(,)?)*) => { compile_error!("a comma is missing between two values") };
    ($($rest:tt)*) => {
        let mut reader = $crate::__reader();
        $crate::__proconio::input! { from &mut reader, $($rest)* }
        reader.finish();
        drop(reader);
    };
}

/// proconio's `read_value!`, on the reader of [`input!`].
#[macro_export]
macro_rules! read_value {
    (from $source:expr, $($rest:tt)*) => { $crate::__proconio::read_value!(from $source, $($rest)*) };
    ($($kind:tt)*) => {{
        $crate::input! { value: $($kind)* }
        value
    }};
}

/// An [`input!`] that must name its source. Inside [`run`](crate::run), a second reader of stdin
/// would miss what the [`Input`](crate::Input) has read ahead.
#[macro_export]
macro_rules! input_from {
    (try from $($rest:tt)*) => { $crate::input! { try from $($rest)* } };
    (from $source:expr, $($rest:tt)*) => { $crate::__proconio::input! { from $source, $($rest)* } };
    ($($rest:tt)*) => { compile_error!("here, start `input!` with `from &mut *input,`"); };
}

/// `std`'s `print!`. In a paste and under `cargo judge`, text waits in a buffer where that is safe.
#[macro_export]
macro_rules! print {
    ($($text:tt)*) => {{
        $crate::__print(format_args!($($text)*), "");
    }};
}

/// [`print!`], and then a line feed.
#[macro_export]
macro_rules! println {
    () => { $crate::print!("\n") };
    ($($text:tt)*) => {{
        $crate::__print(format_args!($($text)*), "\n");
    }};
}

/// `std`'s `dbg!`, which prints only if debug assertions are on. On a site it costs no time.
#[macro_export]
macro_rules! dbg {
    () => { if cfg!(debug_assertions) { eprintln!("[{}:{}]", file!(), line!()) } };
    ($($value:expr),+ $(,)?) => {($(match $value {
        value => {
            if cfg!(debug_assertions) {
                eprintln!("[{}:{}] {} = {:#?}", file!(), line!(), stringify!($value), &value);
            }
            value
        }
    }),+)};
}
