//! `queenside test` on a class folder. `tests/e2e` tries a whole class with real compilers.

use std::{fs, os::unix::fs::symlink};

use crate::{
    process::run,
    sources::{Desk, right},
};

fn rows(desk: &Desk, flags: &str) -> Vec<csv::StringRecord> {
    let (_, out, _) = run(&mut desk.test(&format!("class --csv --count 7 {flags}")), "");
    csv::Reader::from_reader(out.as_bytes()).into_records().map(Result::unwrap).collect()
}

#[test]
fn a_submission_that_cannot_be_tested_says_what_it_holds() {
    let desk = Desk::with(&[
        ("class/a/work.zip", ""),
        ("class/a/.hidden.rs", ""),
        ("class/b/one.py", "1"),
        ("class/b/src/two.py", "2"),
        ("class/c/.git/config", ""),
        ("class/d/main.py", ""),
        ("class/e/notes.txt", ""),
        ("class/f/main.py", ""),
        ("outside/main.rs", &right("")),
    ]);
    fs::File::create(desk.path("class/d/film.mp4")).unwrap().set_len(1 << 40).unwrap();
    symlink("../../outside/main.rs", desk.path("class/e/main.rs")).unwrap();
    symlink("../../outside", desk.path("class/e/src")).unwrap();
    for number in 0..2000 {
        fs::write(desk.path(&format!("class/f/{number}")), "").unwrap();
    }
    let says = [
        "only `work.zip`.",
        "`one.py`, `src/two.py`; choose one with --main",
        "has no files",
        "16 MiB",
        "only `notes.txt`, and links that are not followed: `main.rs`, `src`.",
        "2000 files",
    ];
    let rows = rows(&desk, "");
    assert_eq!(rows.len(), says.len());
    for (row, says) in rows.iter().zip(says) {
        assert!(&row[1] == "not_tested" && row[5].contains(says), "{row:?}");
    }
}

#[test]
fn main_settles_which_program_is_meant() {
    let desk = Desk::with(&[("class/a/draft.rs", "fn main() {}"), ("class/a/v2.txt", &right(""))]);
    symlink("v2.txt", desk.path("class/a/final.rs")).unwrap();
    let row = &rows(&desk, "--main final.rs")[0];
    assert_eq!([0, 1, 6, 7, 8].map(|at| &row[at]), ["class/a", "accepted", "a", "7", "7"]);
    assert!(desk.is_clean());
}

#[test]
fn a_name_reaches_a_spreadsheet_as_text() {
    let desk = Desk::with(&[("class/=Zoe\u{308};\u{1b}[2J\n/a.pdf", "")]);
    assert_eq!(&rows(&desk, "")[0][6], "'=Zoe\u{308};\\u{1b}[2J\\n");
    assert!(run(&mut desk.test("class --csv"), "").1.contains(",\"'=Zoe"));
    let starts = |flags| run(&mut desk.test(flags), "").1.chars().take(5).collect::<String>();
    assert_eq!([starts("class --csv"), starts("class --csv --bom")], ["file,", "\u{feff}file"]);
}
