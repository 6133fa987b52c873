//! One solution, built in each way that a user or a site builds it.

use crate::scratch::{Run, Scratch};
use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;
use std::{env, fs, thread};

pub const HEAD: &str = "#[macro_use]\nextern crate cplib;\n";
pub const WINDOWS: &str = "Windows";
pub const C_PASTE: &str = "C paste";

pub struct Build<'a> {
    pub title: &'static str,
    pub program: PathBuf,
    scratch: &'a Scratch,
}

pub const HOLDING: &str = "cargo, holding output";

impl Build<'_> {
    fn command(&self) -> Command {
        let program = self.program.to_str().unwrap();
        let mut command = if self.title == WINDOWS {
            wine(self.scratch, &[program])
        } else {
            Command::new(program)
        };
        if self.title == HOLDING {
            command.env(::judge::HOLD_OUTPUT, "1");
        }
        command
    }

    pub fn run(&self, input: impl AsRef<[u8]>) -> Run {
        self.scratch.write("input", input);
        Run::of(self.command().stdin(fs::File::open(self.scratch.path("input")).unwrap()))
    }

    /// Sends each line of `replies` only after a line has come, and gives all that came.
    pub fn talk(&self, replies: &str) -> String {
        let mut child =
            self.command().stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (sender, lines) = mpsc::channel();
        let stdout = BufReader::new(child.stdout.take().unwrap());
        thread::spawn(move || stdout.lines().try_for_each(|line| sender.send(line.unwrap())));
        let (mut replies, mut printed) = (replies.lines(), String::new());
        while let Ok(line) = lines.recv_timeout(Duration::from_secs(30)) {
            printed += &(line + "\n");
            if let Some(reply) = replies.next() {
                writeln!(child.stdin.as_mut().unwrap(), "{reply}").unwrap();
            }
        }
        child.kill().unwrap();
        child.wait().unwrap();
        printed
    }
}

fn wine(scratch: &Scratch, arguments: &[&str]) -> Command {
    let line = r#"source "$WINE_FOLDER/env" && w "$@""#;
    scratch.command("timeout", &[&["300", "bash", "-c", line, "wine"], arguments].concat())
}

/// The program that `cargo judge` tries first.
pub fn holding_build<'a>(scratch: &'a Scratch, name: &str, source: &str) -> Build<'a> {
    Build { title: HOLDING, ..cargo_build(scratch, name, source) }
}

/// The program that `cargo run` starts.
pub fn cargo_build<'a>(scratch: &'a Scratch, name: &str, source: &str) -> Build<'a> {
    scratch.write(&format!("src/bin/{name}.rs"), source);
    Run::of(&mut scratch.command("cargo", &["build", "--bin", name])).expect(0, &[]);
    let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("scratch").join("debug");
    let program = folder.join(name).with_extension(env::consts::EXE_EXTENSION);
    Build { title: "cargo", program, scratch }
}

pub fn builds<'a>(scratch: &'a Scratch, name: &str, source: &str) -> Vec<Build<'a>> {
    let mut builds = vec![cargo_build(scratch, name, source)];
    let mut add = |title, program: &str, compiler: &mut Command| {
        Run::of(compiler.args(["-o", program])).expect(0, &[]);
        builds.push(Build { title, program: scratch.path(program), scratch });
    };
    let paste = |language: &str, file: &str| {
        let arguments = ["paste", name, "--judge=library-checker", language, "--no-check"];
        scratch.write(file, scratch.run(&arguments).expect(0, &[]).stdout);
    };
    paste("--lang=rust", "paste.rs");
    let flags = ["paste.rs", "--edition=2024", "-O", "-Awarnings"];
    add("Rust paste", "rust.exe", &mut scratch.command("rustc", &flags));
    if env::var_os("WINE_FOLDER").is_some() {
        add(WINDOWS, "windows.exe", wine(scratch, &["rustc.exe"]).args(flags));
    }
    if cfg!(all(target_os = "linux", target_arch = "x86_64")) && !source.contains("not in C") {
        paste("--lang=c", "paste.c");
        add(C_PASTE, "c.exe", &mut scratch.command("gcc", &["paste.c"]));
    }
    builds
}
