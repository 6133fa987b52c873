//! The launcher in a workspace whose `cargo-contest` only prints its arguments.

use std::fs;
use std::path::Path;
use std::process::Command;

#[test]
fn the_program_is_found_wherever_cargo_puts_it_and_built_again_after_a_change() {
    let folder = tempfile::Builder::new().prefix("launch 空 ").tempdir().unwrap();
    let root = folder.path();
    let write = |path: &str, text: &str| {
        fs::create_dir_all(root.join(path).parent().unwrap()).unwrap();
        fs::write(root.join(path), text).unwrap();
    };
    let project =
        "[workspace]\nmembers = ['tools/cargo-contest']\n[profile.tools]\ninherits = 'dev'";
    write("Cargo.toml", project);
    write("tools/cargo-contest/Cargo.toml", "[package]\nname = 'cargo-contest'\nedition = '2021'");
    write("tools/launcher/Cargo.toml", "");
    // The launcher keeps its record beside itself, so the test runs a copy.
    let built = Path::new(env!("CARGO_BIN_EXE_contest-launcher"));
    let launcher = root.join(built.file_name().unwrap());
    fs::copy(built, &launcher).unwrap();

    let launch = |cargo: &str| {
        let mut command = Command::new(&launcher);
        command.args(["judge", "a b"]).current_dir(root).env("CARGO", cargo);
        command.env("CARGO_MANIFEST_DIR", root.join("tools").join("launcher"));
        command.env("CARGO_TARGET_DIR", root.join("elsewhere"));
        command.env("CARGO_BUILD_BUILD_DIR", root.join("build"));
        command.env("RUSTC_BOOTSTRAP", "1").env("CARGO_UNSTABLE_BUILD_DIR_NEW_LAYOUT", "true");
        let output = command.output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    };
    for word in ["first", "second"] {
        let source = r#"fn main() {
            let arguments: Vec<String> = std::env::args().skip(1).collect();
            if arguments == ["own-path"] {
                return print!("{}", std::env::current_exe().unwrap().display());
            }
            print!("WORD {arguments:?}")
        }"#;
        write("tools/cargo-contest/src/main.rs", &source.replace("WORD", word));
        assert_eq!(launch(env!("CARGO")), format!("{word} [\"judge\", \"a b\"]"));
    }
    // With nothing changed, the launcher does not ask cargo.
    assert!(launch("no such cargo").starts_with("second"));
}
