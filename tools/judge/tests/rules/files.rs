//! Reading files as they were saved, and noticing that one was replaced.

use judge::{Record, read_lines};
use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::time::{Duration, SystemTime};

#[test]
fn each_way_of_saving_gives_the_same_lines() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let lines = |bytes: &[u8]| {
        fs::write(&file, bytes).unwrap();
        read_lines(file.path()).unwrap()
    };
    for text in ["é \n\n2\n", "é \r\n\r\n2\r\n", "é \r\r2\r", "é \n\n2"] {
        let marked = format!("\u{feff}{text}");
        let utf16 = |order: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(order).collect();
        let forms: [Vec<u8>; 4] =
            [text.into(), marked.clone().into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)];
        for form in forms {
            assert_eq!(lines(&form), "é \n\n2\n".as_bytes(), "{form:?}");
        }
    }
    assert_eq!(lines(b"\xf1\n"), b"\xf1\n");
    assert_eq!(lines(b""), b"");
}

fn write(file: &Path, text: &str, hours_ago: u64) {
    fs::write(file, text).unwrap();
    let time = SystemTime::now() - Duration::from_secs(3600 * hours_ago);
    fs::File::options().write(true).open(file).unwrap().set_modified(time).unwrap();
}

#[test]
fn only_other_contents_with_an_older_time_outdate_a_recorded_build() {
    let folder = tempfile::tempdir().unwrap();
    let (file, program) = (folder.path().join("a.rs"), folder.path().join("a"));
    let files = BTreeSet::from([file.clone()]);
    let record = || Record::new(folder.path(), &files, &program);
    write(&program, "", 1);
    write(&file, "right", 2);
    assert_eq!(record().is_outdated(), cfg!(unix), "the file came after a build with no record");
    record().write();
    write(&file, "right", 3);
    assert!(!record().is_outdated());
    write(&file, "wrong", 3);
    assert!(record().is_outdated());
    write(&file, "saved", 0);
    assert!(!record().is_outdated());
}

#[test]
fn keys_that_make_no_sense_are_refused() {
    let check = |text| crate::problem_with("", text);
    for (text, fault) in [
        ("tolerance = 1e6", "did you mean 1e-6?"),
        ("tolerance = 9", "did you mean 1e-9?"),
        ("tolerance = -1e-6", "from 0 up"),
        ("absolute_error = -1", "`absolute_error` must be"),
        ("input_file = '../in'", "without a folder"),
        ("output_file = 'C:out'", "without a folder"),
        ("output_file = 'out'\ninteractor = 'x'", "cannot go with `interactor`"),
        ("validator_flags = 'x'", "needs `protocol"),
        ("protocol = 'kattis'", "needs either"),
        ("validation_passes = 3", "needs `protocol"),
        ("protocol = 'kattis'\nvalidation_passes = 1", "from 2 to 1000"),
    ] {
        assert!(format!("{:#}", check(text).unwrap_err()).contains(fault), "{text}");
    }
    check("tolerance = 0.5\ninput_file = 'a b.in'").unwrap();
}
