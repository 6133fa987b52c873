//! The small helpers for files and texts.

#[cfg(unix)]
#[test]
fn links_that_lead_in_a_circle_are_not_followed() {
    let scratch = judge::process::Scratch::new().unwrap();
    let file = scratch.path().join("1.in");
    std::fs::write(&file, "").unwrap();
    std::os::unix::fs::symlink(".", scratch.path().join("here")).unwrap();
    assert_eq!(project::files_in(&file), [file.as_path()]);
    assert_eq!(project::files_in(scratch.path()), [file]);
}

#[test]
fn only_the_start_of_a_path_counts() {
    let source = "use a::B; use ::c::D; use e as f; use {g::H, i::J}; extern crate k;
            // rand::random()
            fn main() { let regex = l::m::n(); let x: ::o::P = q::r!(); /* either::Left */ }";
    let is_named = |name| project::names_crate(source, name);
    assert!("a c e g i k l o q".split(' ').all(is_named));
    assert!(!"f m n rand regex either x".split(' ').any(is_named));
}
#[test]
fn only_our_commands_get_the_prefix() {
    assert_eq!(
        project::as_typed("run `cargo scaffold a`, then `cargo test`"),
        "run `cargo contest scaffold a`, then `cargo test`"
    );
}
