//! `queenside test` on a class. `tests/e2e` tries whole classes with real compilers.

use std::{
    collections::HashMap,
    fs,
    io::{BufRead, BufReader, Cursor, Write},
    os::unix::fs::symlink,
};

use zip::{ZipWriter, write::SimpleFileOptions};

use crate::{
    process::run,
    sources::{Desk, right},
};

const MAIN: &str = "void main() {}";
const SLEEPER: &str = "fn main() { loop { std::thread::park() } }";

type Row = HashMap<String, String>;

fn parsed(sheet: &str) -> Vec<Row> {
    csv::Reader::from_reader(sheet.as_bytes()).into_deserialize().map(Result::unwrap).collect()
}

/// No compiler is found, so this quickly shows who the students are, and what would be tested.
fn roll(desk: &Desk, arguments: &str) -> Vec<Row> {
    parsed(&run(desk.test(&format!("--csv {arguments}")).env("PATH", "/nowhere"), "").1)
}

fn columns(rows: &[Row], names: &str) -> Vec<String> {
    let cells = |row: &Row| names.split(' ').map(|it| &*row[it]).collect::<Vec<_>>().join("|");
    rows.iter().map(cells).collect()
}

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Each file is `NAME` or `NAME=CODE`, in `folder`.
fn desk(folder: &str, listing: &str) -> Desk {
    let files = listing.split(", ").map(|file| file.split_once('=').unwrap_or((file, MAIN)));
    let files: Vec<_> = files.map(|(name, code)| (format!("{folder}/{name}"), code)).collect();
    Desk::with(&files.iter().map(|(name, code)| (name.as_str(), *code)).collect::<Vec<_>>())
}

/// The program among a student's files, or the candidates after a `?`.
fn chosen(listing: &str, flags: &str) -> String {
    let row = &roll(&desk("class/a", listing), &format!("class {flags}"))[0];
    let candidates: Vec<_> = row["feedback"].split('`').skip(1).step_by(2).collect();
    if row["program"].is_empty() {
        format!("? {}", candidates.join(" "))
    } else {
        row["program"].clone()
    }
}

#[test]
fn the_program_is_the_only_one_or_the_one_with_the_problems_name() {
    for (listing, expected) in [
        ("main.c, walk.c=/* main() */, walk.h=, README.md", "main.c"),
        ("attacks.py, queen.py, steps.py", "queen.py"),
        ("UVa10642.cpp, UVa11494.cpp, read.cpp=", "UVa11494.cpp"),
        ("MySteps.java, MyQueen.java", "MyQueen.java"),
        ("queen.py, queen_old.py", "queen.py"),
        ("queen/main.c, steps/main.c", "queen/main.c"),
        ("main.c, queen.c=", "main.c"),
        ("queen.c=, steps.c", "queen.c"),
        ("go.c=int main() { f(); }, steps.c, queen.c=int f() {}", "go.c"),
        ("run.py=import queen, queen.py, __init__.py", "run.py"),
        ("steps.py=# import queen, queen.py", "queen.py"),
        ("queen.py, test_queen.py=import queen", "queen.py"),
        ("main.py, test_queen.py=import pytest", "main.py"),
        ("src/walk.c, tests/run.c, tests/grade.py", "src/walk.c"),
        ("tests/walk.py", "tests/walk.py"),
        ("a.js=require('./my-walk'), my-walk.js", "a.js"),
        ("Main.java=void main() { Walk.go(); }, Walk.java, MainTest.java=", "Main.java"),
        ("lib.rs=fn f<'a>() {}, go.rs=fn f<'a>() {}\nfn main() {}", "go.rs"),
    ] {
        assert_eq!(chosen(listing, ""), expected, "{listing}");
    }
}

#[test]
fn nothing_is_guessed() {
    for (listing, expected) in [
        ("main.c, old.c, walk.c=", "? main.c old.c"),
        ("a.py, b.py", "? a.py b.py"),
        ("queen.c, queen.py, steps.py", "? queen.c queen.py"),
        ("main.py, test_queen.py=import main", "? main.py test_queen.py"),
        ("a.py=import unittest, b.py", "? a.py b.py"),
        ("a.c=, b.c=", "? a.c b.c"),
    ] {
        assert_eq!(chosen(listing, ""), expected, "{listing}");
    }
}

#[test]
fn main_settles_which_program_is_meant_where_there_is_such_a_file() {
    for main in ["final", "Final.py", "src/final.py"] {
        assert_eq!(chosen("src/final.py, queen.py", &format!("--main {main}")), "src/final.py");
    }
    assert_eq!(chosen("semifinal.py, queen.py", "--main final.py"), "queen.py");
    assert_eq!(chosen("go.py, old/go.py, queen/go.py", "--main go.py"), "go.py");
    assert_eq!(chosen("go.py, old/go.py, a/old/go.py", "--main old/go.py"), "old/go.py");
}

#[test]
fn what_a_tool_made_is_passed_over() {
    for listing in [
        "go.py, env/pyvenv.cfg, env/lib/queen.py",
        "go.py, build/CMakeCache.txt, build/queen.c",
        "go.py, node_modules/queen/index.js, __pycache__/queen.py",
        "go.py, pyvenv.cfg, lib/site-packages/pip/main.py",
    ] {
        assert_eq!(chosen(listing, ""), "go.py", "{listing}");
    }
    let in_place = "p/go.c, p/CMakeLists.txt, p/CMakeCache.txt, p/CMakeFiles/id.c";
    assert_eq!(chosen(in_place, ""), "p/go.c");

    let desk = desk("class", "a/go.c, a/go=\x7fELF, env/pyvenv.cfg, env/bin/a.py, __pycache__/a");
    let built = fs::File::options().write(true).open(desk.path("class/a/go")).unwrap();
    built.set_len(1 << 40).unwrap();
    assert_eq!(columns(&roll(&desk, "class"), "student program"), ["a|go.c"]);
}

#[test]
fn a_platforms_files_are_grouped_by_student_in_its_folder_and_in_its_zip() {
    let files = [
        ("Group_7_assignsubmission_file/src/go.c", MAIN),
        ("Student A_101_assignsubmission_file_main.c", MAIN),
        ("Student A_101_assignsubmission_file_walk.c", ""),
        ("Student A_101_assignsubmission_onlinetext_onlinetext.html", ""),
        ("Student A_102_assignsubmission_file_/go-1.py", MAIN),
        ("Student A_102_assignsubmission_onlinetext_/onlinetext.html", ""),
        ("Walk_1_a_s01_attempt_2026-10-01-09-00-00.txt", "Name: Student (B) (a_s01)\r\n"),
        ("Walk_1_a_s01_attempt_2026-10-01-09-00-00_a.py", MAIN),
        ("Walk_1_a_s01_attempt_2026-10-02-08-00-00_b.py", MAIN),
        ("Walk_1_a_s01_attempt_2026-10-03-08-00-00.txt", ""),
        ("Walk_1_b_s01_poging_2026-10-01-09-00-00_c_1.py", MAIN),
        ("Walk_1_s03_attempt_2026-10-01-09-00-00.txt", "Name: Student C (s03)\n"),
        ("anon_x7Kp2_5000_go.py", MAIN),
        ("hw_1_2_a.py", MAIN),
        ("hw_1_2_b.py", MAIN),
        ("studenta_LATE_101_5001_main-2.c", MAIN),
        ("studenta_LATE_101_5002_walk-1.c", ""),
        ("studentb_102_5003_uva-11494.c", MAIN),
        ("studentc_103_5004_go-3fa85f64-5717-4562-b3fc-2c963f66afa6.c", MAIN),
        ("studentd_104_5005_part-1.c", MAIN),
        ("studentd_104_5006_part-2.c", ""),
        ("studente_105_text.html", ""),
    ];
    let expected = [
        "Group|7|src/go.c",
        "Student A|101|main.c",
        "Student A|102|go-1.py",
        "Student (B)|a_s01|b.py",
        "s01|s01|c_1.py",
        "Student C|s03|",
        "x7Kp2|x7Kp2|go.py",
        "hw_1_2_a.py||hw_1_2_a.py",
        "hw_1_2_b.py||hw_1_2_b.py",
        "studenta|101|main.c",
        "studentb|102|uva-11494.c",
        "studentc|103|go.c",
        "studentd|104|part-1.c",
        "studente|105|",
    ];
    let (folder, other) = (Desk::with(&files), Desk::with(&[]));
    fs::write(other.path("all.zip"), zipped(&files.map(|it| (it.0, it.1.as_bytes())))).unwrap();
    for rows in [roll(&folder, "."), roll(&other, "all.zip")] {
        assert_eq!(columns(&rows, "student student_id program"), expected);
    }
    let named = roll(&folder, "studenta_LATE_101_5001_main-2.c studenta_LATE_101_5002_walk-1.c");
    assert_eq!(columns(&named, "student program"), ["studenta|main.c"]);
}

#[test]
fn a_later_upload_of_a_name_replaces_the_earlier() {
    let desk = desk("class", "a_1_1000_go-1.c, a_1_999_go.c=, a_1_998_other.c=");
    assert_eq!(columns(&roll(&desk, "class"), "program"), ["go.c"]);
}

#[test]
fn a_zip_is_read_as_a_folder_within_the_limits() {
    let main = MAIN.as_bytes();
    let work = zipped(&[("work\\go.c", main), ("__MACOSX/work/._go.c", b""), ("old.zip", b"")]);
    let names: Vec<_> = (0..2001).map(|number| format!("{number}.c")).collect();
    let download = zipped(&[
        ("class/a.zip", &work),
        ("class/b/go.ZIP", &zipped(&[("../../../out.c", main)])),
        ("class/c/go.c", main),
        ("class/c/old.zip", &work),
        ("class/d.zip", &zipped(&[("inner.zip", &work)])),
        ("class/e.zip", &zipped(&[("go.c", main), ("zeros.txt", &vec![0; 16 << 20])])),
        ("class/f.zip", &zipped(&names.iter().map(|it| (&**it, main)).collect::<Vec<_>>())),
        ("class/g.zip", &work[..50]),
        ("class/h.zip", &zipped(&[(&("a/".repeat(30_000) + "go.c"), main)])),
    ]);
    let desk = Desk::with(&[]);
    fs::write(desk.path("all.zip"), download).unwrap();
    let rows = roll(&desk, "all.zip");
    assert_eq!(columns(&rows[..3], "student program"), ["a.zip|work/go.c", "b|out.c", "c|go.c"]);
    let says = ["only `inner.zip`", "16 MiB", "2000 files", "`g.zip` cannot be read", "100 deep"];
    assert_eq!(rows.len(), 3 + says.len());
    for (row, says) in rows[3..].iter().zip(says) {
        assert!(row["feedback"].contains(says), "{row:?}");
    }
    assert!(desk.is_clean());

    for name in ["a.zip", "b.zip"] {
        fs::write(desk.path(name), zipped(&[("queen.c", main), ("steps.c", main)])).unwrap();
    }
    let rows = roll(&desk, "a.zip b.zip");
    assert_eq!(columns(&rows, "student program"), ["a.zip|queen.c", "b.zip|queen.c"]);
}

#[test]
fn a_folder_is_one_program_only_if_no_student_can_be_lost() {
    for (listing, is_one) in [
        ("go.c=#include \"walk.h\"\nmain() {}, walk.c=, walk.h=, Makefile", true),
        ("go.c=int f(); int main() { f(); }, walk.c=int f() {}", true),
        ("src/Go.java=void main() { Walk.f(); }, src/Walk.java=, README.md", true),
        ("go.py=import lib.walk, lib/walk.py, lib/__init__.py=, e/pyvenv.cfg, e/a.py", true),
        ("main.py, input.txt", true),
        ("a.c=int f() {} int main() { f(); }, b.c=int f() {}", false),
        ("a.py, b.py=", false),
        ("a.c, b.pdf", false),
        ("main.c, b.zip", false),
        ("a/go.py=import walk, a/walk.py, b/essay.pdf", false),
        ("A.java=void main() { new B(); } class B {}, B.java", false),
    ] {
        let (_, out, err) = run(desk("it", listing).test("it").env("PATH", "/nowhere"), "");
        assert_eq!(out.is_empty() && err.starts_with("it: "), is_one, "{listing}\n{out}{err}");
        assert_eq!(out.contains("0 of 2 accepted"), !is_one, "{listing}\n{out}");
    }
}

#[test]
fn a_submission_that_cannot_be_tested_says_what_it_holds() {
    let desk = Desk::with(&[
        ("class/a/work.rar", ""),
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
        "only `work.rar`.",
        "`one.py`, `src/two.py`; choose one with --main",
        "has no files",
        "16 MiB",
        "only `notes.txt`, and links that are not followed: `main.rs`, `src`.",
        "2000 files",
    ];
    let rows = roll(&desk, "class");
    assert_eq!(columns(&rows, "verdict score"), ["not_tested|"; 6]);
    for (row, says) in rows.iter().zip(says) {
        assert!(row["feedback"].contains(says), "{row:?}");
    }
}

#[test]
fn a_row_has_the_student_the_program_and_the_score() {
    let desk = Desk::with(&[("class/a/draft.rs", "fn main() {}"), ("class/a/v2.txt", &right(""))]);
    symlink("v2.txt", desk.path("class/a/final.rs")).unwrap();
    let (_, out, _) = run(&mut desk.test("class --csv --count 7 --main final.rs"), "");
    assert!(out.contains(",submission,cases,passed,student,student_id,program,score\n"), "{out}");
    let cells = columns(&parsed(&out), "file verdict submission passed student program score");
    assert_eq!(cells, ["class/a|accepted|a|7|a|final.rs|100"]);
    assert!(desk.is_clean());
}

#[test]
fn a_name_reaches_a_spreadsheet_as_text() {
    let desk = Desk::with(&[("class/=Zoe\u{308};\u{1b}[2J\n/a.pdf", "")]);
    let name = "'=Zoe\u{308};\\u{1b}[2J\\n";
    assert_eq!(columns(&roll(&desk, "class"), "submission student"), [format!("{name}|{name}")]);
    assert!(run(&mut desk.test("class --csv"), "").1.contains(",\"'=Zoe"));
}

#[test]
fn the_sheet_has_a_byte_order_mark_if_a_name_needs_it() {
    for (listing, flags, has_mark) in [
        ("a.c, z.c", "", false),
        ("a.c, z.c", "--bom", true),
        ("a.c, zoë.c", "", true),
        ("a.c, z/übung.c", "", true),
        ("W_s1_attempt_2026-10-01-09-00-00.txt=Name: Zoë (s1)", "", true),
    ] {
        let desk = desk("class", listing);
        let (_, out, _) = run(desk.test(&format!("class --csv {flags}")).env("PATH", "/no"), "");
        assert!(out.starts_with(if has_mark { "\u{feff}file," } else { "file," }), "{listing}");
    }
}

#[test]
fn reports_have_safe_names_and_replace_only_unedited_reports() {
    let desk = desk("class", "A:b.pdf, a*b.pdf, zoë_7_100_a.pdf");
    let grade = || run(&mut desk.test("class --reports class/reports"), "");
    for _ in 0..2 {
        assert!(grade().1.contains("0 of 3 accepted"));
    }
    let names = fs::read_dir(desk.path("class/reports")).unwrap().flatten();
    let mut names: Vec<_> = names.map(|it| it.file_name()).collect();
    names.sort();
    assert_eq!(names, ["A_b_pdf-report.txt", "a_b_pdf-2-report.txt", "zoë_7-report.txt"]);

    let path = desk.path("class/reports/zoë_7-report.txt");
    let report = fs::read_to_string(&path).unwrap();
    assert!(report.starts_with("Student: zoë\nId: 7\nScore: not tested\n\n"), "{report}");
    for own in ["My notes".to_owned(), report.replace("not tested", "50")] {
        fs::write(&path, &own).unwrap();
        let (code, out, err) = grade();
        assert!(code == 2 && out.is_empty() && err.contains("zoë_7-report.txt: "), "{err}");
        assert_eq!(fs::read_to_string(&path).unwrap(), own);
    }
    fs::remove_file(&path).unwrap();
    symlink("../../elsewhere", &path).unwrap();
    assert!(grade().1.is_empty() && !desk.path("elsewhere").exists());
}

#[test]
fn grading_stops_when_its_output_is_closed() {
    let desk = Desk::with(&[("class/a.pdf", ""), ("class/b.rs", SLEEPER), ("class/c.rs", SLEEPER)]);
    let mut child = desk.test("class --time-limit 1000").spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert!(lines.nth(1).unwrap().unwrap().starts_with("a.pdf "));
    drop(lines);
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(2), &[][..]));
    assert!(desk.is_clean());
}

#[test]
#[cfg(target_os = "linux")]
fn a_waiting_program_holds_up_nobody_and_ctrl_c_stops_every_job() {
    use std::{os::unix::process::ExitStatusExt, thread, time::Duration};

    let desk = Desk::with(&[("class/a.rs", SLEEPER), ("class/b.pdf", ""), ("class/c.rs", SLEEPER)]);
    let mut child = desk.test("class --jobs 2 --time-limit 1000").spawn().unwrap();
    let temporary =
        desk.test("").get_envs().find(|it| it.0 == "TMPDIR").unwrap().1.unwrap().to_owned();
    let programs = || {
        let processes = fs::read_dir("/proc").unwrap().flatten();
        let files = processes.filter_map(|it| it.path().join("exe").read_link().ok());
        files.filter(|file| file.starts_with(&temporary)).count()
    };
    let reaches = |count| {
        (0..1200).any(|_| {
            thread::sleep(Duration::from_millis(50));
            programs() == count
        })
    };
    let both_ran = reaches(2);
    crate::process::piped("kill").args(["-INT", &child.id().to_string()]).status().unwrap();
    assert_eq!(child.wait().unwrap().signal(), Some(2));
    assert!(both_ran && reaches(0) && desk.is_clean());
}
