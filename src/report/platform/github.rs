//! Annotations and the step summary of GitHub Actions.

use std::io;

use crate::report::escape::{markup, printable};
use crate::report::summary::{failure_groups, points_to_come, score_line, verdict_words};
use crate::report::terminal::{self, plain_details};
use crate::result::Results;

/// GitHub drops a summary of more than 1 MiB.
const SUMMARY_BYTES: usize = 900_000;

/// One `::error` line for each kind of failure, and a `::notice` with the score.
pub fn annotations(results: &Results) -> io::Result<String> {
    let mut lines = String::new();
    for submission in &results.submissions {
        for part in results.parts(submission) {
            let program = part.result.program.as_ref();
            let file = program.map(|program| format!("file={},", property(&program.path)));
            for group in failure_groups(part.cases) {
                let case = group.first;
                let title = property(&format!("{}: {}", case.name, verdict_words(case.verdict)));
                let also = printable(&group.also().unwrap_or_default());
                let message = data((plain_details(case)? + &also).trim());
                let file = file.as_deref().unwrap_or_default();
                lines += &format!("::error {file}title={title}::{message}\n");
            }
        }
        let score = data(&score_line(submission, results.max_score));
        lines += &format!("::notice title={}::{score}\n", property(&results.task));
    }
    Ok(lines)
}

fn data(text: &str) -> String {
    let text = text.replace('%', "%25").replace("##[", "##\\x5b");
    text.replace('\r', "%0D").replace('\n', "%0A")
}

fn property(text: &str) -> String {
    (data(&printable(text)).replace(':', "%3A")).replace(',', "%2C")
}

/// Raw HTML blocks, inside which Markdown means nothing.
pub fn step_summary(results: &Results) -> io::Result<String> {
    let line = |text: &str| markup(&printable(text));
    let mut html = String::new();
    for submission in &results.submissions {
        let score = score_line(submission, results.max_score);
        html += &format!("<h2>{}</h2>\n<p>{score}</p>\n", line(&results.task));
        html.extend(points_to_come(results).map(|line| format!("<p>{line}</p>\n")));
        html += "<table>\n<tr><th>Case</th><th>Points</th><th>Verdict</th></tr>\n";
        for case in &submission.cases {
            let (name, verdict) = (line(&case.name), verdict_words(case.verdict));
            let points = format!("{}/{}", case.score, case.max_score);
            html += &format!("<tr><td>{name}</td><td>{points}</td><td>{verdict}</td></tr>\n");
        }
        html += "</table>\n\n";
        let mut texts = Vec::new();
        for part in results.parts(submission) {
            texts.push(terminal::plain(|out| {
                terminal::write_diagnosis(out, part.result)
            })?);
            for group in failure_groups(part.cases) {
                let text = terminal::plain(|out| terminal::write_case(out, group.first))?;
                texts.push(text + &printable(&group.also().unwrap_or_default()));
            }
        }
        for text in texts.iter().filter(|text| !text.is_empty()) {
            let block = format!("<pre>{}</pre>\n\n", markup(text.trim()));
            if html.len() + block.len() <= SUMMARY_BYTES {
                html += &block;
            }
        }
    }
    Ok(html)
}
