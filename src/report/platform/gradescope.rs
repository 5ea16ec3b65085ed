//! The `results.json` of a Gradescope autograder.

use std::io;

use serde_json::{Value, json};

use crate::report::escape::printable;
use crate::report::summary::{obstacle, score_line, verdict_words};
use crate::report::terminal::{self, plain_details};
use crate::result::{CaseResult, Results};

pub fn document(results: &Results) -> io::Result<String> {
    let Some(submission) = results.submissions.first() else {
        return Err(io::Error::other("nothing was graded"));
    };
    // Students see this at once, so it has no total: that would tell how the hidden cases went.
    let mut output = terminal::plain(|out| {
        results.parts(submission).iter().try_for_each(|part| {
            terminal::write_title(out, results, part)?;
            terminal::write_diagnosis(out, part.result)
        })
    })?;
    let mut document = json!({"output_format": "text", "stdout_visibility": "hidden"});
    match submission.score {
        Some(score) => {
            let tests = submission.cases.iter().map(test);
            document["score"] = json!(score);
            document["tests"] = tests.collect::<io::Result<_>>()?;
        }
        // Gradescope adds up the tests where there is no score, so they are left out too.
        None => {
            let reason = obstacle(submission, &submission.cases).unwrap_or_default();
            let line = score_line(submission, results.max_score);
            output += &format!("{line}\n{}\n", printable(&reason));
        }
    }
    document["output"] = output.into();
    Ok(serde_json::to_string_pretty(&document)?)
}

fn test(case: &CaseResult) -> io::Result<Value> {
    Ok(json!({
        "name": case.name,
        "name_format": "text",
        "score": case.score,
        "max_score": case.max_score,
        "status": if case.passed() { "passed" } else { "failed" },
        "output": format!("{}\n{}", verdict_words(case.verdict), plain_details(case)?),
        "output_format": "text",
        "visibility": if case.hidden { "after_published" } else { "visible" },
    }))
}
