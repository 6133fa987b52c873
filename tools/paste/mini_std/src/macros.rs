//! The printing macros. As in `std`, each is a statement in a block, which drops the temporaries
//! of its arguments at once.

#[macro_export]
macro_rules! print {
    ($($text:tt)*) => {{
        $crate::io::Write::write_fmt(&mut $crate::io::stdout(), $crate::format_args!($($text)*)).unwrap();
    }};
}

#[macro_export]
macro_rules! eprint {
    ($($text:tt)*) => {{
        $crate::io::Write::write_fmt(&mut $crate::io::stderr(), $crate::format_args!($($text)*)).unwrap();
    }};
}

#[macro_export]
macro_rules! println {
    () => { $crate::print!("\n") };
    ($($text:tt)*) => {{
        $crate::io::print_line($crate::io::stdout(), $crate::format_args!($($text)*));
    }};
}

#[macro_export]
macro_rules! eprintln {
    () => { $crate::eprint!("\n") };
    ($($text:tt)*) => {{
        $crate::io::print_line($crate::io::stderr(), $crate::format_args!($($text)*));
    }};
}

#[macro_export]
#[deprecated = "in a C paste, `dbg!` passes its values on and prints nothing"]
macro_rules! dbg {
    ($($value:expr),* $(,)?) => { ($($crate::convert::identity($value)),*) };
}
