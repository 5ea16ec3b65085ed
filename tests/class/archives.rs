//! Students' own archives, and what is refused in them.

use std::io::Cursor;

use zip::write::SimpleFileOptions;

use crate::fixtures::*;

fn nested(depth: usize) -> Vec<u8> {
    (1..depth).fold(zip(&[("greet.py", RIGHT)]), |inner, _| {
        zip(&[("inner.zip", inner)])
    })
}

/// A small zip whose directory claims that its file has this size.
fn claiming(size: u32) -> Vec<u8> {
    let mut bytes = zip(&[("greet.py", RIGHT.repeat(50))]);
    for (signature, offset) in [(b"PK\x03\x04", 22), (b"PK\x01\x02", 24)] {
        let at = offset + bytes.windows(4).position(|four| four == signature).unwrap();
        bytes[at..at + 4].copy_from_slice(&size.to_le_bytes());
    }
    bytes
}

#[test]
fn archives_are_opened_by_their_contents_and_to_three_levels() {
    let project = greet();
    project.write("class/deep.zip", nested(3));
    project.write("class/tar.tar.gz", tar_gz(&[("./work/greet.py", RIGHT)]));
    project.write("class/renamed.zip", tar_gz(&[("greet.py", RIGHT)]));
    project.write("class/windows/work.ZIP", zip(&[("work\\greet.py", RIGHT)]));
    grade(&project, &["class"]).success();
    assert_eq!(
        scores(&project),
        ["deep=5", "renamed=5", "tar=5", "windows=5"]
    );
    assert_eq!(
        row(&project, "windows")["program"]["path"],
        "work.ZIP/work/greet.py"
    );
}

#[test]
fn a_bad_archive_costs_only_its_own_student_and_says_why() {
    let names: Vec<_> = (0..10_001).map(|number| format!("f{number}")).collect();
    let many: Vec<_> = names.iter().map(|name| (name.as_str(), "")).collect();
    let whole = tar_gz(&[("greet.py", RIGHT)]);
    let refused = [
        (
            "absolute",
            zip(&[("greet.py", RIGHT), ("/etc/x", "")]),
            "leads out of its archive",
        ),
        (
            "climbs",
            zip(&[("greet.py", RIGHT), ("a/../../x", "")]),
            "leads out of its archive",
        ),
        ("corrupt", b"PK\x03\x04 and no more".to_vec(), "is damaged"),
        ("cut", whole[..whole.len() / 2].to_vec(), "is damaged"),
        ("deep", nested(4), "limit of 3 archives"),
        ("huge", claiming(300 << 20), "limit of 256 MB"),
        ("large", claiming(100 << 20), "limit of 64 MB"),
        ("many", tar_gz(&many), "limit of 10000 files"),
        ("rar", b"Rar!\x1a\x07\x00".to_vec(), "use zip or tar.gz"),
        ("understated", claiming(10), "cannot unpack"),
    ];
    let project = greet();
    project.write("class/right.py", RIGHT);
    for (id, bytes, _) in &refused {
        project.write(&format!("class/{id}.zip"), bytes);
    }
    let told = stdout(&grade(&project, &["class"]).code(3));
    assert_eq!(row(&project, "right")["score"], 5);
    for (id, _, reason) in refused {
        assert_eq!(row(&project, id)["status"], "needs_review", "{id}");
        assert_says(&row(&project, id)["notes"], reason);
        assert_says(&told, &format!("{id}: needs review: "));
    }
}

#[test]
fn a_link_in_an_archive_is_not_followed() {
    let project = greet();
    project.write("answer.py", RIGHT);
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let target = project.path("answer.py").display().to_string();
    archive
        .add_symlink("greet.py", target, SimpleFileOptions::default())
        .unwrap();
    project.write("link.zip", archive.finish().unwrap().into_inner());
    let result = project.check(&["task", "link.zip"]);
    assert_eq!(result["score"], 0);
    assert_says(
        &result["notes"],
        "links are never followed: link.zip/greet.py",
    );
}

#[test]
fn an_escaping_path_in_the_download_is_held_against_its_own_student() {
    let project = greet();
    let files = [
        ("ada/greet.py", RIGHT),
        ("bo/greet.py", RIGHT),
        ("bo/../ada/greet.py", WRONG),
    ];
    project.write("download.zip", zip(&files));
    grade(&project, &["download.zip"]).code(3);
    assert_eq!(scores(&project), ["ada=5", "bo=null"]);
}

#[test]
fn the_limits_hold_for_a_students_share_of_the_download() {
    let project = greet();
    let bomb = patched(claiming(300 << 20), b"greet.py", b"ada/g.py");
    project.write("download.zip", bomb);
    grade(&project, &["download.zip"]).code(3);
    assert_says(&row(&project, "ada")["notes"], "limit of 256 MB");
}

#[test]
fn a_damaged_download_is_bad_usage() {
    let project = greet();
    project.write("download.zip", "not a zip");
    let refusal = grade(&project, &["download.zip"]).code(2);
    refusal.stderr(predicates::str::contains("download.zip is damaged"));
    assert!(!project.path("out").exists());
}
