//! The `--calls` protocol, and the way a reference ends.

use std::io::{self, Write};
use std::process::ExitCode;
use std::{env, fs};

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

#[derive(Deserialize)]
struct Request {
    call: String,
    args: Value,
}

/// What a function returned, and its arguments afterwards.
pub struct Reply {
    pub returns: Value,
    pub args: Value,
}

pub struct CallError {
    kind: &'static str,
    message: String,
}

impl CallError {
    pub fn unknown_function(name: &str) -> Self {
        Self {
            kind: "NameError",
            message: format!("there is no function `{name}`"),
        }
    }

    pub fn bad_value(message: impl ToString) -> Self {
        Self {
            kind: "ValueError",
            message: message.to_string(),
        }
    }
}

/// Reads the arguments as a tuple of the function's parameter types.
pub fn arguments<T: DeserializeOwned>(args: &Value) -> Result<T, CallError> {
    T::deserialize(args).map_err(|error| CallError {
        kind: "TypeError",
        message: error.to_string(),
    })
}

/// Answers the one request on standard input.
fn answer(call: fn(&str, Value) -> Result<Reply, CallError>) -> io::Result<()> {
    let request = serde_json::from_reader::<_, Request>(io::stdin().lock());
    let request = request.map_err(|error| CallError::bad_value(format!("bad request: {error}")));
    let reply = match request.and_then(|request| call(&request.call, request.args)) {
        Ok(Reply { returns, args }) => json!({"returns": returns, "args": args}),
        Err(CallError { kind, message }) => json!({"error": {"kind": kind, "message": message}}),
    };
    match env::var_os("TENTTI_REPLY") {
        Some(path) => fs::write(path, reply.to_string()),
        None => writeln!(io::stdout(), "{reply}"),
    }
}

/// Runs `play`, or answers a call, as the command line asks.
pub fn start(
    args: &[std::ffi::OsString],
    usage: &str,
    play: fn() -> io::Result<()>,
    call: fn(&str, Value) -> Result<Reply, CallError>,
) -> ExitCode {
    let outcome = match args {
        [] => play(),
        [flag] if flag == "--calls" => answer(call),
        [flag] if flag == "--help" || flag == "-h" => writeln!(io::stdout(), "{usage}"),
        _ => {
            let _ = writeln!(io::stderr(), "error: unexpected arguments\n\n{usage}");
            return ExitCode::from(2);
        }
    };
    match outcome {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            let _ = writeln!(io::stderr(), "error: {error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

/// The next line without the space around it, or `None` at the end of the input.
pub fn read_line() -> io::Result<Option<String>> {
    let mut bytes = Vec::new();
    let count = io::BufRead::read_until(&mut io::stdin().lock(), b'\n', &mut bytes)?;
    let line = String::from_utf8_lossy(&bytes);
    Ok((count > 0).then(|| line.trim_start_matches('\u{feff}').trim().to_owned()))
}
