//! Builds of a small workspace that needs no registry.

use cargo_metadata::MetadataCommand;
use judge::process::Scratch;
use project::{Build, Profile, Project};
use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

const FILES: [(&str, &str); 14] = [
    (
        "Cargo.toml",
        "[workspace]\n[package]\nname = 'round'\nedition = '2021'\n\
         [dependencies]\nmine = { path = 'my crate' }\n\
         [[bin]]\nname = 'round-a'\npath = 'src/bin/a.rs'\n[profile.dev]\noverflow-checks = false",
    ),
    (".cargo/config.toml", "[build]\nbuild-dir = 'built here'\ndep-info-basedir = 'src'"),
    ("my crate/Cargo.toml", "[package]\nname = 'mine'\nedition = '2021'"),
    (
        "my crate/build.rs",
        r#"fn main() {
            println!("cargo::rerun-if-changed=the input.txt");
            println!("cargo::rustc-env=INPUT={}", std::fs::read_to_string("the input.txt").unwrap());
        }"#,
    ),
    ("my crate/the input.txt", "input"),
    ("my crate/src/lib.rs", r#"pub const INPUT: &str = env!("INPUT");"#),
    ("src/lib.rs", "pub const LIB: u8 = 1;"),
    ("shared/common.rs", r#"pub const TEXT: &str = include_str!("../a text.txt");"#),
    ("a text.txt", "text"),
    (
        "src/bin/a.rs",
        r#"#[path = "../../shared/common.rs"] mod common;
        fn main() { let unused = 0; print!("{} {} {}", common::TEXT, round::LIB, mine::INPUT) }"#,
    ),
    ("src/bin/broken/main.rs", "mod part; fn main() { oops }"),
    ("src/bin/broken/part.rs", ""),
    ("tests/brute.rs", r#"#[cfg(test)] #[path = "../shared/common.rs"] mod common;"#),
    ("older attempt", "pub const LIB: u8 = 2;"),
];

#[test]
fn a_build_knows_its_files_and_is_never_of_a_file_that_is_gone() {
    let scratch = Scratch::new().unwrap();
    let folder = scratch.path().join("a b");
    for (file, text) in FILES.into_iter().chain([("older input", "older")]) {
        fs::create_dir_all(folder.join(file).parent().unwrap()).unwrap();
        fs::write(folder.join(file), text).unwrap();
    }
    let project = Project::read(MetadataCommand::new().current_dir(&folder).no_deps()).unwrap();
    let [a, broken] = ["round-a", "broken"].map(|name| project.solution(name).unwrap());
    let shown = |files: &BTreeSet<PathBuf>| {
        let names = files.iter().map(|file| project.relative(file).display().to_string());
        names.collect::<Vec<_>>().join(", ").replace('\\', "/")
    };
    let printed = |build: &Build| {
        let output = Command::new(build.program.as_ref().unwrap()).output().unwrap();
        String::from_utf8(output.stdout).unwrap()
    };

    let build = a.compile(Profile::Checked).unwrap();
    assert_eq!((printed(&build).as_str(), build.diagnostics.warnings.len()), ("text 1 input", 1));
    assert_eq!(
        shown(&build.files),
        "Cargo.lock, Cargo.toml, a text.txt, my crate/Cargo.toml, my crate/build.rs, \
         my crate/src/lib.rs, my crate/the input.txt, shared/common.rs, src/bin/a.rs, src/lib.rs"
    );
    let build = broken.compile(Profile::Checked).unwrap();
    assert_eq!((build.program, build.diagnostics.errors.len()), (None, 1));
    assert_eq!(
        shown(&build.files),
        "Cargo.lock, Cargo.toml, my crate/Cargo.toml, my crate/build.rs, my crate/src/lib.rs, \
         src/bin/broken/main.rs, src/bin/broken/part.rs, src/lib.rs"
    );

    fs::rename(folder.join("older attempt"), folder.join("src/lib.rs")).unwrap();
    fs::rename(folder.join("older input"), folder.join("my crate/the input.txt")).unwrap();
    let saved_at = || folder.join("src/lib.rs").metadata().unwrap().modified().unwrap();
    let before = saved_at();
    assert_eq!(printed(&a.compile(Profile::Checked).unwrap()), "text 2 older");
    assert_eq!(saved_at(), before);

    let test = a.package.targets.iter().find(|target| target.is_test()).unwrap();
    let crates = project.crate_files(a.package, &[a.target, test, broken.target]).unwrap();
    assert_eq!(
        crates.iter().map(|it| (it.compiles, shown(&it.files))).collect::<Vec<_>>(),
        [
            (true, "a text.txt, shared/common.rs, src/bin/a.rs".to_owned()),
            (true, "a text.txt, shared/common.rs, tests/brute.rs".to_owned()),
            (false, "src/bin/broken/main.rs, src/bin/broken/part.rs".to_owned()),
        ]
    );
}

#[test]
fn two_copies_of_a_workspace_may_share_a_target_folder() {
    let scratch = Scratch::new().unwrap();
    for copy in ["one", "two"] {
        let folder = scratch.path().join(copy);
        fs::create_dir_all(folder.join(".cargo")).unwrap();
        fs::write(folder.join(".cargo/config.toml"), "build.target-dir = '../shared'").unwrap();
        let manifest = "[workspace]\n[package]\nname = 'p'\n[[bin]]\nname = 'twin'\npath = 'a.rs'";
        fs::write(folder.join("Cargo.toml"), manifest).unwrap();
        fs::write(folder.join("a.rs"), format!("fn main() {{ print!(\"{copy}\") }}")).unwrap();
    }
    for copy in ["one", "two"] {
        let mut metadata = MetadataCommand::new();
        let project = Project::read(metadata.current_dir(scratch.path().join(copy))).unwrap();
        let twin = project.solution("twin").unwrap();
        let build = twin.compile(Profile::Checked).unwrap();
        let output = Command::new(build.program.unwrap()).output().unwrap();
        assert_eq!(output.stdout, copy.as_bytes());
    }
}
