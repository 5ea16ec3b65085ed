//! The sliding puzzle: with numbers in a terminal, or with a picture in a window.

mod terminal;
mod window;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser};

use crate::puzzle::{Shuffler, Size};

const DEFAULT_SIZE: Size = Size::new(4, 4);

/// A sliding puzzle of 3 to 5 rows and columns, in a window or in the terminal
#[derive(Parser)]
#[command(
    name = "tentti-sliding",
    version,
    no_binary_name = true,
    override_usage = "tentti-sliding [--seed <N>] [IMAGE] [ROWS COLS]",
    after_help = "\
Examples:
  tentti-sliding                 a window with the built-in picture
  tentti-sliding cat.jpg 3 4     a window with your own
  tentti-sliding 4 4             numbers in the terminal"
)]
struct Args {
    /// A JPEG or PNG, then rows and columns. With a size alone, the game is in the terminal
    #[arg(value_name = "IMAGE ROWS COLS", allow_negative_numbers = true)]
    words: Vec<OsString>,
    /// Shuffle the same way every time
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

enum Mode {
    Terminal(Size),
    Window(Option<PathBuf>, Size),
}

pub fn main(args: Vec<OsString>) -> ExitCode {
    let (mode, seed) = match parse(args) {
        Ok(parsed) => parsed,
        Err(error) => {
            let _ = error.print();
            return ExitCode::from(if error.use_stderr() { 2 } else { 0 });
        }
    };
    let mut shuffler = match seed.map_or_else(getrandom::u64, Ok) {
        Ok(seed) => Shuffler::new(seed),
        Err(error) => return fail(format!("no random numbers ({error}); give a --seed")),
    };
    match mode {
        Mode::Terminal(size) => match terminal::play(shuffler.deal(size)) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => fail(error),
            _ => ExitCode::SUCCESS,
        },
        Mode::Window(image, size) => {
            window::play(image.as_deref(), size, shuffler).map_or_else(fail, |()| ExitCode::SUCCESS)
        }
    }
}

fn fail(error: impl ToString) -> ExitCode {
    let message = error.to_string().replace(char::is_control, "\u{fffd}");
    let _ = writeln!(io::stderr(), "error: {message}");
    ExitCode::from(2)
}

fn parse(args: Vec<OsString>) -> Result<(Mode, Option<u64>), clap::Error> {
    let Args { words, seed } = Args::try_parse_from(args)?;
    let is_number = |word: &OsString| word.to_string_lossy().parse::<i64>().is_ok();
    let mode = match &words[..] {
        [] => Mode::Window(None, DEFAULT_SIZE),
        [image] if !is_number(image) => Mode::Window(Some(image.into()), DEFAULT_SIZE),
        [rows, cols] if is_number(rows) => Mode::Terminal(size(rows, cols)?),
        [image, rows, cols] => Mode::Window(Some(image.into()), size(rows, cols)?),
        _ => {
            let message = "a size is two numbers, ROWS and COLS, and comes last";
            return Err(Args::command().error(ErrorKind::WrongNumberOfValues, message));
        }
    };
    Ok((mode, seed))
}

fn size(rows: &OsString, cols: &OsString) -> Result<Size, clap::Error> {
    let side = |name: &str, word: &OsString| {
        let word = word.to_string_lossy();
        let side = word.parse().ok().filter(|side| Size::SIDES.contains(side));
        side.ok_or_else(|| {
            let message = format!("{name} must be 3, 4 or 5, not `{}`", word.escape_debug());
            Args::command().error(ErrorKind::InvalidValue, message)
        })
    };
    Ok(Size::new(side("ROWS", rows)?, side("COLS", cols)?))
}
