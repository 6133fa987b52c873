//! The commands that make no paste, when built without the feature `paste`. This is a program of
//! its own, so that building one never replaces the other while that is running.

fn main() -> std::process::ExitCode {
    xtask::main()
}
