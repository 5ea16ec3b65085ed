//! Feedback and points for A+.

use std::io;

use crate::report::html;
use crate::result::{Evidence, Results};

/// A+ drops feedback of more than 9 MiB.
const FEEDBACK_BYTES: usize = 8 << 20;

/// A piece of HTML, which A+ sets inside its own page. If it is too long, details are left out.
pub fn feedback(results: &Results) -> io::Result<String> {
    let mut results = results.clone();
    let cuts: [fn(&Evidence) -> bool; 2] =
        [|one| matches!(one, Evidence::Screenshot { .. }), |_| true];
    let mut page = html::fragment(&results)?;
    for is_cut in cuts {
        if page.len() > FEEDBACK_BYTES {
            let cases = (results.submissions.iter_mut()).flat_map(|one| &mut one.cases);
            cases.for_each(|case| case.evidence.retain(|one| !is_cut(one)));
            page = html::fragment(&results)?;
        }
    }
    Ok(page)
}

/// `5/10`, or `None` without a grade. A+ takes only whole numbers but rescales them,
/// so 7.5 of 10 is written `750/1000`.
pub fn points(results: &Results) -> Option<String> {
    let both = [results.submissions.first()?.score?, results.max_score];
    let is_whole = both.iter().all(|points| points.to_f64().fract() == 0.0);
    let [score, max_score] = both.map(|points| points.scaled(if is_whole { 1.0 } else { 100.0 }));
    Some(format!("{score}/{max_score}"))
}
