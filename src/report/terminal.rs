//! The report of `check` for a person. Colour only repeats what the text says.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use super::diff::{self, Span};
use super::escape::{printable, printable_lines};
use super::summary::{self, verdict_words};
use crate::message::{Locale, Message, message};
use crate::result::{CaseResult, Evidence, Exercise, Part, Results, SubmissionResult};

pub const HEADING: Style = Style::new().bold();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const BAD: Style = AnsiColor::Red.on_default();
pub const NOTICE: Style = AnsiColor::Yellow.on_default();
pub const ASIDE: Style = Style::new().dimmed();

/// More failures than this would push the first one off the screen.
const SHOWN_IN_FULL: usize = 3;
/// In a longer task, passed cases are only counted.
const LISTED_CASES: usize = 60;

/// What `write` writes, with its styles.
pub fn to_string(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<String> {
    let mut bytes = Vec::new();
    write(&mut bytes)?;
    String::from_utf8(bytes).map_err(io::Error::other)
}

/// One failure without its heading and without styles, for a format that takes plain text.
pub fn plain_details(case: &CaseResult, locale: Locale) -> io::Result<String> {
    plain(|out| write_explanation(out, case, locale))
}

pub fn plain(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<String> {
    Ok(anstream::adapter::strip_str(&to_string(write)?).to_string())
}

fn say(locale: Locale, message: Message) -> String {
    printable(&locale.say(&message))
}

pub fn write(out: &mut dyn Write, results: &Results, rerun_command: &str) -> io::Result<()> {
    let locale = results.locale;
    for submission in &results.submissions {
        let parts = results.parts(submission);
        for part in &parts {
            write_title(out, results, part)?;
            if summary::is_unattempted(part) {
                let reason = summary::obstacle(part.result, part.cases).unwrap_or_default();
                writeln!(out, "{}\n", say(locale, reason))?;
            } else {
                write_part(out, part, rerun_command, locale)?;
            }
        }
        let names = results.exercises.iter().map(|one| one.name.width());
        let width = names.max().unwrap_or(0);
        for part in &parts {
            if let Some(Exercise {
                name, max_score, ..
            }) = part.exercise
            {
                let points = summary::fraction(part.result.score, *max_score, locale);
                writeln!(out, "  {} {points:>7}", padded(name, width))?;
            }
        }
        let style = match submission.score {
            Some(_) if submission.cases.iter().all(CaseResult::passed) => GOOD,
            Some(_) => BAD,
            None => NOTICE,
        }
        .bold();
        let line = say(locale, summary::score_line(submission, results.max_score));
        writeln!(out, "{style}{line}{style:#}")?;
    }
    summary::points_to_come(results).map_or(Ok(()), |line| writeln!(out, "{}", say(locale, line)))
}

pub fn padded(text: &str, width: usize) -> String {
    let text = printable(text);
    let padding = " ".repeat(width.saturating_sub(text.width()));
    text + &padding
}

/// What was graded, and against what.
pub fn write_title(out: &mut dyn Write, results: &Results, part: &Part) -> io::Result<()> {
    let name = part.exercise.map_or(&results.task, |one| &one.name);
    let locale = results.locale;
    let (name, revision) = (
        printable(name),
        say(locale, summary::revision(results, part)),
    );
    writeln!(
        out,
        "{HEADING}{name}{HEADING:#} {ASIDE}({revision}){ASIDE:#}"
    )?;
    if let Some(program) = &part.result.program {
        writeln!(out, "{}", say(locale, summary::program_line(program)))?;
    }
    let label = say(locale, message!("label-note"));
    summary::notes(part)
        .try_for_each(|note| writeln!(out, "{NOTICE}{label}{NOTICE:#} {}", printable(note)))
}

/// What is known of the failures as a whole.
pub fn write_diagnosis(
    out: &mut dyn Write,
    result: &SubmissionResult,
    locale: Locale,
) -> io::Result<()> {
    if let Some(smallest) = &result.smallest_failure {
        let heading = say(locale, message!("small-example"));
        writeln!(out, "\n{HEADING}{heading}{HEADING:#}")?;
        write_details(out, &smallest.message, &smallest.evidence, locale)?;
    }
    for mistake in summary::mistakes(result) {
        let (label, mistake) = (
            say(locale, message!("label-likely-mistake")),
            printable(&mistake),
        );
        writeln!(out, "\n{NOTICE}{label}{NOTICE:#} {mistake}")?;
    }
    Ok(())
}

fn write_part(
    out: &mut dyn Write,
    part: &Part,
    rerun_command: &str,
    locale: Locale,
) -> io::Result<()> {
    writeln!(out)?;
    write_case_list(out, part.cases, locale)?;
    write_diagnosis(out, part.result, locale)?;
    let smallest = part.result.smallest_failure.as_ref();
    let groups = summary::failure_groups(part.cases);
    for (index, group) in groups.iter().enumerate() {
        writeln!(out)?;
        let is_the_example = smallest.is_some_and(|one| one.evidence == group.first.evidence);
        if index + usize::from(smallest.is_some()) < SHOWN_IN_FULL && !is_the_example {
            write_case(out, group.first, locale)?;
        } else {
            write_heading(out, group.first, locale)?;
            write_lines(out, "  ", group.first.message.lines().next().unwrap_or(""))?;
            write_hint(out, group.first, locale)?;
        }
        if let Some(also) = group.also() {
            writeln!(out, "  {}", say(locale, also))?;
        }
        for hint in group.other_hints() {
            write_lines(out, "  ", &locale.say(&hint))?;
        }
        if !rerun_command.is_empty() {
            let command = rerun(rerun_command, &group.first.name);
            let line = say(locale, message!("rerun-line", command));
            writeln!(out, "  {ASIDE}{line}{ASIDE:#}")?;
        }
    }
    writeln!(out)
}

fn rerun(command: &str, case: &str) -> String {
    let name = shlex::try_quote(case).unwrap_or(case.into());
    let joint = if case.starts_with('-') { '=' } else { ' ' };
    format!("{command} --case{joint}{name}")
}

fn write_case_list(out: &mut dyn Write, cases: &[CaseResult], locale: Locale) -> io::Result<()> {
    let is_listed = |case: &&CaseResult| {
        cases.len() <= LISTED_CASES || !case.passed() || case.score < case.max_score
    };
    let listed: Vec<_> = cases.iter().filter(is_listed).collect();
    let width = listed.iter().map(|case| case.name.width()).max();
    let [ok, fail] = [message!("mark-passed"), message!("mark-failed")].map(|one| say(locale, one));
    let mark_width = ok.width().max(fail.width());
    let [ok, fail, unknown] = [&*ok, &*fail, "?"].map(|mark| padded(mark, mark_width));
    for case in &listed {
        let (style, mark) = match case.verdict {
            _ if case.passed() => (GOOD, &ok),
            verdict if verdict.is_undecided() => (NOTICE, &unknown),
            _ => (BAD, &fail),
        };
        let name = padded(&case.name, width.unwrap_or(0));
        let points = summary::fraction(Some(case.score), case.max_score, locale);
        write!(out, "  {style}{mark}{style:#} {name} {points:>7}")?;
        if !case.passed() {
            write!(out, "  {}", say(locale, verdict_words(case.verdict)))?;
        } else if let Some(why) = summary::shortfall(case) {
            write!(out, "  {}", printable(why))?;
        }
        if case.hidden {
            write!(out, "  {}", say(locale, message!("case-is-hidden")))?;
        }
        writeln!(out)?;
    }
    match cases.len() - listed.len() {
        0 => Ok(()),
        count => {
            let counted = say(locale, message!("cases-counted", count));
            writeln!(out, "  {GOOD}{ok}{GOOD:#} {counted}")
        }
    }
}

/// One failure in full.
pub fn write_case(out: &mut dyn Write, case: &CaseResult, locale: Locale) -> io::Result<()> {
    write_heading(out, case, locale)?;
    write_explanation(out, case, locale)
}

fn write_explanation(out: &mut dyn Write, case: &CaseResult, locale: Locale) -> io::Result<()> {
    write_details(out, &case.message, &case.evidence, locale)?;
    write_hint(out, case, locale)
}

fn write_hint(out: &mut dyn Write, case: &CaseResult, locale: Locale) -> io::Result<()> {
    match &case.hint {
        Some(hint) => write_lines(out, "  ", &locale.say(&message!("hint-line", hint))),
        None => Ok(()),
    }
}

fn write_heading(out: &mut dyn Write, case: &CaseResult, locale: Locale) -> io::Result<()> {
    let (name, verdict) = (
        printable(&case.name),
        say(locale, verdict_words(case.verdict)),
    );
    writeln!(out, "{HEADING}{name}:{HEADING:#} {BAD}{verdict}{BAD:#}")
}

fn write_details(
    out: &mut dyn Write,
    message: &str,
    evidence: &[Evidence],
    locale: Locale,
) -> io::Result<()> {
    write_lines(out, "  ", message)?;
    for (index, one) in evidence.iter().enumerate() {
        // Both are quoted alike, and would read as one text.
        if let ([.., Evidence::Text { .. }], Evidence::Dialogue { .. }) = (&evidence[..index], one)
        {
            writeln!(out, "  {}:", locale.say(&message!("label-printed")))?;
        }
        write_evidence(out, one, locale)?;
    }
    Ok(())
}

fn write_lines(out: &mut dyn Write, margin: &str, text: &str) -> io::Result<()> {
    printable_lines(text).try_for_each(|line| writeln!(out, "{margin}{line}"))
}

fn write_evidence(out: &mut dyn Write, evidence: &Evidence, locale: Locale) -> io::Result<()> {
    const QUOTED: &str = "    | ";
    match evidence {
        Evidence::Dialogue {
            text,
            omitted_lines,
        } => {
            if *omitted_lines > 0 {
                let lines = say(locale, message!("earlier-lines", count = omitted_lines));
                writeln!(out, "{QUOTED}{ASIDE}{lines}{ASIDE:#}")?;
            }
            write_lines(out, QUOTED, text)
        }
        Evidence::Difference { expected, actual } => {
            let [left, right] = [expected, actual].map(|line| line.as_deref());
            let [left_spans, right_spans] = diff::marked(left.unwrap_or(""), right.unwrap_or(""));
            let has_marks = [left, right]
                .iter()
                .all(|line| line.is_some_and(|l| !l.is_empty()));
            let labels = [message!("label-expected"), message!("label-actual")];
            let labels = labels.map(|label| say(locale, label) + ": ");
            let width = labels[0].width().max(labels[1].width());
            let [first, second] = labels.map(|label| padded(&label, width));
            write_side(out, &first, GOOD, left, &left_spans, has_marks, locale)?;
            write_side(out, &second, BAD, right, &right_spans, has_marks, locale)
        }
        Evidence::Text {
            label,
            text,
            caption,
            ..
        } => {
            writeln!(out, "  {}:", printable(label))?;
            let is_for_pasting = *caption == message!("caption-launch-block");
            write_lines(out, if is_for_pasting { "    " } else { QUOTED }, text)
        }
        Evidence::Board { label, rows, .. } => {
            writeln!(out, "  {}:", printable(label))?;
            summary::board_lines(rows).try_for_each(|line| writeln!(out, "{QUOTED}{line}"))
        }
        Evidence::Screenshot { label, .. } => writeln!(
            out,
            "  {}: {ASIDE}{}{ASIDE:#}",
            printable(label),
            say(locale, message!("screenshot-elsewhere"))
        ),
    }
}

fn write_side(
    out: &mut dyn Write,
    label: &str,
    style: Style,
    line: Option<&str>,
    spans: &[Span],
    has_marks: bool,
    locale: Locale,
) -> io::Result<()> {
    write!(out, "  {label}")?;
    if let Some(words) = diff::absence(line) {
        return writeln!(out, "{ASIDE}{}{ASIDE:#}", say(locale, words));
    }
    let mut marks = String::new();
    for Span { text, differs } in spans {
        let style = if *differs { style.bold() } else { Style::new() };
        write!(out, "{style}{text}{style:#}")?;
        marks += &(if *differs { "^" } else { " " }).repeat(text.width());
    }
    writeln!(out)?;
    match marks.trim_end() {
        marks if marks.is_empty() || !has_marks => Ok(()),
        marks => writeln!(
            out,
            "  {}{style}{marks}{style:#}",
            padded("", label.width())
        ),
    }
}
