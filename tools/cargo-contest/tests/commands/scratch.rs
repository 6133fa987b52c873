//! A throw-away workspace with the real lib, and running the commands in it.

use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use tempfile::TempDir;

/// Compiling the real lib takes five times as long as a solution, and cargo does it again for each
/// scratch workspace, with the target folder locked. So a workspace starts with this text instead.
const NO_LIB_YET: &str = "// The real lib comes when a test needs it.\n";

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap()
}

/// The folder that holds `src/bin/NAME.rs` and `samples/NAME` of one of the five, which a fork may
/// have archived.
pub fn home_of_example(name: &str) -> PathBuf {
    let archive = repository().join("archive");
    let is_archived = archive.join("samples").join(name).exists();
    if is_archived { archive } else { repository().to_owned() }
}

pub fn template(name: &str) -> String {
    fs::read_to_string(repository().join("tools/templates").join(name)).unwrap()
}

pub fn source_of_example(name: &str) -> PathBuf {
    home_of_example(name).join("src").join("bin").join(format!("{name}.rs"))
}

pub struct Scratch {
    folder: TempDir,
}

pub struct Run {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn of(command: &mut Command) -> Run {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    /// Asserts the exit code, and that stdout or stderr holds each of `parts`.
    #[track_caller]
    pub fn expect(self, code: i32, parts: &[&str]) -> Run {
        let all = format!("{}{}", self.stdout, self.stderr);
        assert_eq!(self.code, Some(code), "{all}");
        for part in parts {
            assert!(all.contains(part), "`{part}` is not in:\n{all}");
        }
        self
    }

    /// Asserts the exit code, an empty stdout and one line on stderr that holds each of `parts`.
    #[track_caller]
    pub fn expect_refusal(self, code: i32, parts: &[&str]) {
        let run = self.expect(code, parts);
        assert_eq!((run.stdout.as_str(), run.stderr.lines().count()), ("", 1), "{}", run.stderr);
    }
}

impl Scratch {
    pub fn empty() -> Scratch {
        Scratch { folder: tempfile::Builder::new().prefix("scratch 空 ").tempdir().unwrap() }
    }

    /// All scratch workspaces share one target folder, so each test's problems need names that no
    /// other test builds. The lib is copied in when a file first names `cplib`, when the test reads
    /// `src/lib.rs`, or when a command may use a template.
    pub fn new() -> Scratch {
        let scratch = Scratch::empty();
        let package = std::thread::current().name().unwrap().replace("::", "-");
        let judge = repository().join("tools/judge");
        scratch.write("Cargo.toml", format!(
            "[workspace]\nmembers = ['tools/cargo-contest']\n[package]\nname = '{package}'\nversion = '0.1.0'\nedition = '2021'\nlicense = 'MIT'\n\
             [lib]\nname = 'cplib'\n[profile.dev]\ndebug = 'line-tables-only'\nincremental = false\n\
             [dev-dependencies]\njudge = {{ path = {judge:?} }}\n\
             [dependencies]\nitertools = '0.16'\nproconio = {{ version = '0.6', features = ['derive'] }}\n"
        ));
        for path in ["Cargo.lock", "LICENSE"] {
            scratch.copy(path);
        }
        // This member is what makes a workspace a fork.
        scratch.write(
            "tools/cargo-contest/Cargo.toml",
            "[package]\nname = 'cargo-contest'\nedition = '2021'",
        );
        scratch.write("tools/cargo-contest/src/lib.rs", "");
        scratch.write("src/lib.rs", NO_LIB_YET);
        scratch
    }

    /// For a test that makes the tools run `cargo clean`, which removes every lib of the same name.
    pub fn with_own_lib_name(name: &str) -> Scratch {
        let scratch = Scratch::new();
        scratch.write(
            "Cargo.toml",
            scratch.read("Cargo.toml").replace("'cplib'", &format!("'{name}'")),
        );
        scratch
    }

    fn add_lib(&self) {
        if fs::read(self.path("src/lib.rs")).is_ok_and(|text| text == NO_LIB_YET.as_bytes()) {
            fs::remove_file(self.path("src/lib.rs")).unwrap();
            self.copy("src");
        }
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.folder.path().join(path)
    }

    /// Copies a file of the repository, or a folder without the solutions in its `bin`.
    pub fn copy(&self, path: &str) {
        let Ok(entries) = fs::read_dir(repository().join(path)) else {
            return self.write(path, fs::read(repository().join(path)).unwrap());
        };
        for entry in entries.map(Result::unwrap).filter(|entry| entry.file_name() != "bin") {
            self.copy(&format!("{path}/{}", entry.file_name().display()));
        }
    }

    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) {
        if path.ends_with(".rs") && String::from_utf8_lossy(contents.as_ref()).contains("cplib") {
            self.add_lib();
        }
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), contents).unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        if path == "src/lib.rs" {
            self.add_lib();
        }
        fs::read_to_string(self.path(path)).unwrap()
    }

    /// In `Cargo.toml`, this adds to the dependencies.
    pub fn append(&self, path: &str, text: &str) {
        self.write(path, self.read(path) + text + "\n");
    }

    /// Depends on crates of `tests/crates/Cargo.toml`, at the versions of its lock file.
    pub fn add_crates(&self, names: &[&str]) {
        let read = |file| {
            fs::read_to_string(repository().join("tools/cargo-contest/tests/crates").join(file))
                .unwrap()
        };
        let manifest = read("Cargo.toml");
        for name in names {
            let line = manifest.lines().find(|line| line.starts_with(&format!("{name} = ")));
            self.append("Cargo.toml", line.unwrap());
        }
        self.write("Cargo.lock", read("Cargo.lock"));
    }

    /// A solution with one sample.
    pub fn problem(&self, name: &str, source: &str, input: &str, output: &str) {
        self.write(&format!("src/bin/{name}.rs"), source);
        self.case(name, "1", input, output);
    }

    pub fn case(&self, problem: &str, name: &str, input: &str, output: &str) {
        self.write(&format!("samples/{problem}/{name}.in"), input);
        self.write(&format!("samples/{problem}/{name}.out"), output);
    }

    pub fn command(&self, program: &str, arguments: &[&str]) -> Command {
        let mut command = Command::new(program);
        command.args(arguments).current_dir(self.folder.path()).stdin(Stdio::null());
        command.env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("scratch"));
        command.env("CARGO_TERM_PROGRESS_WHEN", "never").env("CARGO_CONTEST_ALIAS", "1");
        command
    }

    pub fn contest(&self, arguments: &[&str]) -> Command {
        if ["scaffold", "round"].iter().any(|command| arguments.contains(command)) {
            self.add_lib();
        }
        self.command(env!("CARGO_BIN_EXE_cargo-contest"), arguments)
    }

    pub fn run_in(&self, folder: &str, arguments: &[&str]) -> Run {
        Run::of(self.contest(arguments).current_dir(self.path(folder)))
    }

    pub fn rename(&self, from: &str, to: &str) {
        fs::rename(self.path(from), self.path(to)).unwrap();
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        Run::of(&mut self.contest(arguments))
    }

    /// Runs a command with the shell script `body` first on the path, as the program `name`.
    #[cfg(unix)]
    pub fn run_with_program(&self, name: &str, body: &str, arguments: &[&str]) -> Run {
        use std::os::unix::fs::PermissionsExt;
        let file = format!("bin/{name}");
        self.write(&file, format!("#!/bin/sh\n{body}\n"));
        fs::set_permissions(self.path(&file), PermissionsExt::from_mode(0o755)).unwrap();
        let path = format!("{}:{}", self.path("bin").display(), std::env::var("PATH").unwrap());
        Run::of(self.contest(arguments).env("PATH", path))
    }

    pub fn start(&self, arguments: &[&str]) -> Background {
        let mut child =
            self.contest(arguments).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let (sender, lines) = mpsc::channel();
        let streams: [Box<dyn Read + Send>; 2] =
            [Box::new(child.stdout.take().unwrap()), Box::new(child.stderr.take().unwrap())];
        for stream in streams {
            let sender = sender.clone();
            std::thread::spawn(move || {
                BufReader::new(stream)
                    .lines()
                    .map_while(Result::ok)
                    .try_for_each(|line| sender.send(line))
            });
        }
        Background { child, lines }
    }
}

/// A command that runs until it is dropped.
pub struct Background {
    pub child: Child,
    lines: Receiver<String>,
}

impl Background {
    /// The next line that holds `part`.
    #[track_caller]
    pub fn wait_for(&self, part: &str) -> String {
        // Other tests may hold the lock on the target folder for a long time.
        let mut lines =
            std::iter::from_fn(|| self.lines.recv_timeout(Duration::from_secs(600)).ok());
        lines.find(|line| line.contains(part)).unwrap_or_else(|| panic!("`{part}` never came"))
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}
