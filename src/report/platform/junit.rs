//! JUnit XML, in the dialect that Jenkins and GitLab read: a suite a task, a test a case.

use std::io;

use crate::report::escape::markup;
use crate::report::summary::{points_or_dash, revision, verdict_words};
use crate::report::terminal::plain_details;
use crate::result::{CaseResult, Part, Results, Verdict};

pub fn document(results: &Results) -> io::Result<String> {
    let mut xml = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    xml += &format!("<testsuites name=\"{}\">\n", markup(&results.task));
    for submission in &results.submissions {
        for part in results.parts(submission) {
            xml += &suite(results, &part)?;
        }
    }
    Ok(xml + "</testsuites>")
}

/// The element that marks a case's outcome, unless it passed.
fn outcome(case: &CaseResult) -> Option<&'static str> {
    match case.verdict {
        Verdict::Passed => None,
        Verdict::Skipped => Some("skipped"),
        verdict if verdict.is_undecided() => Some("error"),
        _ => Some("failure"),
    }
}

fn suite(results: &Results, part: &Part) -> io::Result<String> {
    let name = markup(part.exercise.map_or(&results.task, |one| &one.name));
    let [failures, errors, skipped] = ["failure", "error", "skipped"].map(|element| {
        let outcomes = part.cases.iter().map(outcome);
        outcomes.filter(|&found| found == Some(element)).count()
    });
    let mut xml = format!(
        "  <testsuite name=\"{name}\" tests=\"{}\" failures=\"{failures}\" errors=\"{errors}\" \
         skipped=\"{skipped}\">\n    <properties>\n",
        part.cases.len()
    );
    let max_score = part.exercise.map_or(results.max_score, |one| one.max_score);
    for (name, value) in [
        ("score", points_or_dash(part.result.score)),
        ("max_score", max_score.to_string()),
        ("task", revision(results, part)),
    ] {
        let value = markup(&value);
        xml += &format!("      <property name=\"{name}\" value=\"{value}\"/>\n");
    }
    xml += "    </properties>\n";
    for case in part.cases {
        let case_name = markup(&case.name);
        xml += &format!("    <testcase name=\"{case_name}\" classname=\"{name}\"");
        let verdict = verdict_words(case.verdict);
        let message = markup(case.message.lines().next().unwrap_or(verdict));
        let details = markup(&plain_details(case)?);
        xml += &match outcome(case) {
            None => "/>\n".to_owned(),
            Some("skipped") => format!("><skipped>{message}</skipped></testcase>\n"),
            Some(element) => format!(
                ">\n      <{element} type=\"{verdict}\" message=\"{message}\">{details}\
                 </{element}>\n    </testcase>\n"
            ),
        };
    }
    Ok(xml + "  </testsuite>\n")
}
