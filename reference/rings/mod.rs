//! Two crossing rings of marbles. `cases/rings/statement.md` has the rules.

mod drawing;

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use serde_json::{Value, json};

use super::calls::{self, CallError, Reply};

/// The lower crossing is this far from the start of ring 1, and from the end of ring 2.
const CROSSING_DISTANCE: usize = 6;

const USAGE: &str = r#"Turns two crossing rings of marbles: type whole numbers, and they turn in alternation.

Usage: tentti-rings [--calls]

Examples:
  tentti-rings
  echo '3 -1 30' | tentti-rings
  tentti-rings --calls < request.json"#;

pub fn main(args: Vec<OsString>) -> ExitCode {
    calls::start(&args, USAGE, play, call)
}

struct Puzzle<Marble> {
    rings: [Vec<Marble>; 2],
    /// The index of the ring that the next move turns.
    next: usize,
}

impl<Marble: Clone> Puzzle<Marble> {
    fn new(rings: [Vec<Marble>; 2]) -> Self {
        Self { rings, next: 0 }
    }

    fn turn(&mut self, steps: i64) {
        let (turned, other) = (self.next, 1 - self.next);
        let ring = &mut self.rings[turned];
        let steps = steps.rem_euclid(ring.len() as i64);
        ring.rotate_left(steps as usize);

        let lower = [CROSSING_DISTANCE, self.rings[1].len() - CROSSING_DISTANCE];
        self.rings[other][0] = self.rings[turned][0].clone();
        self.rings[other][lower[other]] = self.rings[turned][lower[turned]].clone();
        self.next = other;
    }
}

fn play() -> io::Result<()> {
    let mut out = io::stdout().lock();
    let rings = ["abcdefghijklmnopqrstuvwx", "aBCDEFGHIJKLMNOPQRgTUVWX"];
    let mut puzzle = Puzzle::new(rings.map(|ring| ring.chars().collect()));
    writeln!(
        out,
        "A move turns a ring anticlockwise, or clockwise if negative. Type q to stop."
    )?;
    writeln!(out, "\n{}", drawing::draw(&puzzle.rings))?;
    loop {
        write!(out, "Turn ring {} by: ", puzzle.next + 1)?;
        out.flush()?;
        let Some(line) = calls::read_line()?.filter(|line| !line.eq_ignore_ascii_case("q")) else {
            return writeln!(out);
        };
        let words = line.split([' ', '\t', ',']).filter(|word| !word.is_empty());
        match words.map(str::parse).collect::<Result<Vec<i64>, _>>() {
            Ok(moves) => {
                moves.into_iter().for_each(|steps| puzzle.turn(steps));
                writeln!(out, "\n{}", drawing::draw(&puzzle.rings))?;
            }
            Err(_) => writeln!(out, "Type whole numbers, such as 3 or -1, or q to stop.")?,
        }
    }
}

fn call(function: &str, args: Value) -> Result<Reply, CallError> {
    if function != "simuluj_tahy" {
        return Err(CallError::unknown_function(function));
    }
    let (first, second, moves): (Vec<Value>, Vec<Value>, Vec<i64>) = calls::arguments(&args)?;
    if first.len().min(second.len()) <= CROSSING_DISTANCE {
        let message = format!("a ring needs more than {CROSSING_DISTANCE} marbles");
        return Err(CallError::bad_value(message));
    }
    let mut puzzle = Puzzle::new([first, second]);
    moves.into_iter().for_each(|steps| puzzle.turn(steps));
    let returns = json!(puzzle.rings);
    Ok(Reply { returns, args })
}
