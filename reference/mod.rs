//! The reference solutions of the built-in tasks.

mod calls;
mod hangman;
mod rings;
mod sliding;

use std::ffi::OsString;
use std::process::ExitCode;

/// A reference's entry point. It takes the arguments that follow the program's name.
pub type Main = fn(Vec<OsString>) -> ExitCode;

pub const ALL: [(&str, Main); 3] = [
    ("hangman", hangman::main),
    ("rings", rings::main),
    ("sliding", sliding::main),
];
