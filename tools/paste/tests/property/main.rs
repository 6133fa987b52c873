//! A generated solution and its two libraries print the same as separate crates and as a paste.

mod generator;

use cargo_metadata::MetadataCommand;
use generator::{Crate, Generator};
use judge::process::Scratch;
use judge::{Language, Sites};
use paste::{Check, Paste, Request};
use pretty_assertions::assert_eq;
use project::Project;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

const CUTTING_TRIALS: usize = 220;
const MERGING_TRIALS: usize = 120;

fn succeed(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}\n{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Compiles `NAME.rs`, with a `cfg` that the paste's lints did not see.
fn compile(folder: &Path, name: &str, edition: &str, flags: &str) {
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
    rustc.current_dir(folder).args(["--cfg=judge", "-Awarnings", "-L.", "--edition", edition]);
    succeed(rustc.arg(format!("{name}.rs")).args(flags.split_whitespace()));
}

fn output_of(folder: &Path, name: &str) -> String {
    succeed(&mut Command::new(folder.join(name).with_extension(env::consts::EXE_EXTENSION)))
}

/// The solution depends on `base` and `middle`, and `middle` on `base`. Only `base` has its feature on.
fn write_workspace(folder: &Path, program: &Generator, base_edition: &str) {
    let write = |path: &[&str], text: &str| {
        let path = path.iter().fold(folder.to_owned(), |path, part| path.join(part));
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    };
    let manifest = |name: &str, edition: &str, rest: &str| {
        format!("[package]\nname = '{name}'\nedition = '{edition}'\n[features]\nbig = []\n{rest}")
    };
    let library = |name: &str| format!("[lib]\npath = '../{name}.rs'\n");
    let on_base = "[dependencies]\nbase = { path = '../base', features = ['big'] }";
    let solution = "[[bin]]\nname = 'solution'\npath = 'solution.rs'\n[workspace]\n\
        [dependencies]\nbase.path = 'base'\nmiddle.path = 'middle'";
    write(&["base", "Cargo.toml"], &manifest("base", base_edition, &library("base")));
    write(&["middle", "Cargo.toml"], &manifest("middle", "2021", &(library("middle") + on_base)));
    write(&["Cargo.toml"], &manifest("contest", "2021", solution));
    write(
        &["judges.toml"],
        "[generic]\nsize_limit = 10_000_000\nrustc_flags = ['--emit=metadata']",
    );
    for each in Crate::ALL {
        write(&[&format!("{}.rs", each.name())], &program.source(each));
    }
}

fn paste_of(folder: &Path) -> Paste {
    let project = Project::read(MetadataCommand::new().current_dir(folder)).unwrap();
    let solution = project.solution("solution").unwrap();
    let request = Request {
        project: &project,
        solution,
        problem: &solution.problem().unwrap(),
        site: &Sites::load(folder).unwrap().get(Sites::GENERIC).unwrap().clone(),
        language: Language::Rust,
        use_crates: false,
        // This includes the audit of the cut.
        check: Check::Compilation,
        compiler: None,
    };
    paste::paste(&request).unwrap()
}

/// `PASTE_SEED` tries another program, and `PASTE_FOLDER` keeps its files.
#[test]
fn a_paste_prints_what_its_separate_crates_print() {
    let seed = env::var("PASTE_SEED").map_or(1, |seed| seed.parse().unwrap());
    let scratch = Scratch::new().unwrap();
    let folder = &env::var_os("PASTE_FOLDER").map_or(scratch.path().to_owned(), Into::into);
    let program = Generator::program(seed, CUTTING_TRIALS, MERGING_TRIALS);
    let base_edition = if seed % 2 == 1 { "2024" } else { "2021" };
    write_workspace(folder, &program, base_edition);

    compile(folder, "base", base_edition, r#"--crate-type=lib --cfg=feature="big""#);
    compile(folder, "middle", "2021", "--crate-type=lib --extern=base");
    compile(folder, "solution", "2021", "--extern=base --extern=middle");
    let expected = output_of(folder, "solution");
    assert_eq!(expected.lines().count(), CUTTING_TRIALS + MERGING_TRIALS);

    let paste = paste_of(folder);
    // A paste that had to be left uncut says so here.
    assert_eq!(paste.warnings, [""; 0]);
    fs::write(folder.join("pasted.rs"), &paste.text).unwrap();
    compile(folder, "pasted", "2021", "");
    assert_eq!(output_of(folder, "pasted"), expected);
    assert_eq!(paste.text.lines().find(|line| line.contains("cut_")), None);
}
