//! Compiling a paste alone, as the site would, and running it on the samples.

pub mod differences;
mod samples;
mod too_new;

pub use samples::samples;
pub use too_new::Age;

use crate::merge::{Bundle, Culprit, Fault};
use crate::{Request, rustc, shake};
use anyhow::{Result, bail};
use cargo_metadata::diagnostic::Diagnostic;
use judge::process::Scratch;
use judge::{Language, excerpt};
use project::Progress;
use std::path::{Path, PathBuf};
use std::{env, fs};

/// The largest stack that a program is linked with, which is what `cargo run` gives on Unix.
const LARGEST_STACK: u64 = 1 << 30;

pub struct Compiled {
    pub path: PathBuf,
    /// The compiler that built the program, as the user should read it.
    pub compiler: String,
    /// What rustc said for the audit of the cut.
    pub diagnostics: Vec<Diagnostic>,
    _folder: Scratch,
}

/// A C paste runs only on x86-64 Linux.
pub fn can_run(language: Language) -> bool {
    language == Language::Rust || cfg!(all(target_os = "linux", target_arch = "x86_64"))
}

/// Compiles `text`, which is the paste of `bundle`. If it does not compile, the error is a [`Fault`].
pub fn compile(text: &str, bundle: &Bundle, request: &Request) -> Result<Compiled> {
    let compiled = run_compiler(text, bundle, request);
    // The bundle knows where each line came from, which the file does not.
    if compiled.as_ref().is_err_and(|error| error.is::<Fault>())
        && request.language == Language::Rust
        && request.compiler.is_none()
        && let Some(fault) = bundle.fault(&bundle.lint(&[])?)
    {
        bail!(fault);
    }
    compiled
}

/// Fails if even an empty program does not compile, as with a compiler that is too old for the
/// site's edition, or that has no linker. A fault in the paste is then not the solution's.
pub fn ensure_compiler_works(bundle: &Bundle, request: &Request) -> Result<()> {
    let empty = match request.language {
        Language::Rust => "fn main() {}\n",
        Language::C => "int main(void) { return 0; }\n",
    };
    if can_run(request.language)
        && let Err(error) = run_compiler(empty, bundle, request)
    {
        let fault: Fault = error.downcast()?;
        bail!("even an empty program fails for {}: {}", request.site.name, fault.line.trim_end());
    }
    Ok(())
}

fn run_compiler(text: &str, bundle: &Bundle, request: &Request) -> Result<Compiled> {
    let Request { site, language, compiler, .. } = *request;
    let _progress = Progress::start("compiling the paste");
    let folder = Scratch::new()?;
    let path = folder.path().join(format!("main{}", env::consts::EXE_SUFFIX));
    let (command, name) = match language {
        Language::Rust => {
            let mut command = rustc::command(compiler, text, folder.path())?;
            bundle.setup.apply(&mut command, bundle.edition_on(site), shake::AUDIT_LINTS);
            command.arg("--error-format=json");
            if cfg!(windows) {
                let host = rustc::describe(compiler, "host")?;
                command.args(stack_flag(&host, request.problem.settings.limits().memory));
            }
            let release = rustc::describe(compiler, "release")?;
            (command, format!("rustc {release}, edition {}", bundle.edition_on(site)))
        }
        Language::C => {
            let file = folder.path().join("main.c");
            fs::write(&file, text)?;
            let compiler = compiler.unwrap_or(Path::new("gcc"));
            let mut command = judge::command_for(compiler);
            command.arg(file).arg("-o").arg(&path).args(&site.c_flags);
            (command, compiler.display().to_string())
        }
    };
    let output = rustc::output(command)?;
    let diagnostics = rustc::parse_diagnostics(&output.stderr);
    if output.status.success() {
        return Ok(Compiled { path, compiler: name, diagnostics, _folder: folder });
    }
    let error = diagnostics.into_iter().find(rustc::is_error);
    let said = error.and_then(|error| error.rendered).map_or(output.stderr, String::into_bytes);
    let refusal = format!("the file does not compile with {name}\n{}", excerpt("it says", &said));
    bail!(Fault::new(Culprit::WholeFile, refusal))
}

/// The flag that makes the compiler for `host` link a stack of `bytes`. Only Windows fixes the stack
/// at that time; elsewhere, the judge sets it when it starts the program.
fn stack_flag(host: &str, bytes: u64) -> Option<String> {
    let bytes = bytes.min(LARGEST_STACK);
    if host.contains("-windows-msvc") {
        Some(format!("-Clink-arg=/STACK:{bytes}"))
    } else if host.contains("-windows-gnu") {
        Some(format!("-Clink-arg=-Wl,--stack,{bytes}"))
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::stack_flag;

    #[test]
    fn only_windows_links_a_stack_and_each_linker_has_its_spelling() {
        let flag = |host, megabytes: u64| stack_flag(host, megabytes << 20).unwrap_or_default();
        assert_eq!(flag("x86_64-pc-windows-msvc", 256), "-Clink-arg=/STACK:268435456");
        assert_eq!(flag("x86_64-pc-windows-gnu", 4096), "-Clink-arg=-Wl,--stack,1073741824");
        assert_eq!(flag("x86_64-unknown-linux-gnu", 256), "");
    }
}
