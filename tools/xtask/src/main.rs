//! Every command.

fn main() -> std::process::ExitCode {
    xtask::main()
}
