//! Python programs run through our launcher (`launcher/start.py`), which reads a job: compile
//! the sources, run the script, or use one of its functions.

mod encoding;
mod marshal;

use std::io;
use std::sync::Arc;

use super::build::BUILD_LIMITS;
use super::folder::{CASE, Folder, JOB, LAUNCHER};
use super::program::Start;
use super::{BuildFailure, Built, Ending, Feed, Launch, Program, RunError, Runner, Toolchain};
use crate::files::Files;
use crate::submission::Sources;
use crate::task::Action;
use crate::value::Value;

const MODULES: [(&str, &str); 8] = [
    ("start.py", include_str!("launcher/start.py")),
    ("fork_server.py", include_str!("launcher/fork_server.py")),
    ("functions.py", include_str!("launcher/functions.py")),
    ("literal.py", include_str!("launcher/literal.py")),
    ("precompile.py", include_str!("launcher/precompile.py")),
    ("rehearsal.py", include_str!("launcher/rehearsal.py")),
    ("script.py", include_str!("launcher/script.py")),
    ("wait_marks.py", include_str!("launcher/wait_marks.py")),
];

/// What the compiling job writes: the code of the script, and of each top-level statement of
/// the student's file.
const SCRIPT_CODE: &str = ".tentti-script";
const STATEMENT_CODE: &str = ".tentti-statements";
/// The compiling job's exit status when the source is at fault.
const BAD_SOURCE: i32 = 65;

#[derive(Clone, Debug)]
pub struct Script {
    main: String,
    student_file: String,
    prelude: String,
    stage: Stage,
}

#[derive(Clone, Debug)]
enum Stage {
    Source { for_functions: bool },
    Compiled(Files),
}

impl Script {
    pub fn new(sources: &Sources, built: Files, prelude: Option<&str>) -> Self {
        Self {
            main: sources.main.clone(),
            student_file: sources.student_file.clone(),
            prelude: prelude.unwrap_or_default().to_owned(),
            stage: Stage::Compiled(built),
        }
    }

    /// Never holds an expected value.
    pub fn job(&self, launch: &Launch) -> Vec<u8> {
        let text = |text: &str| Value::Str(text.to_owned());
        let texts = |texts: &[String]| Value::List(texts.iter().map(|item| text(item)).collect());
        let env = (launch.env.iter()).map(|(name, value)| (text(name), text(value)));
        let mut job = vec![
            ("main", text(&self.main)),
            ("student_file", text(&self.student_file)),
            ("prelude", text(&self.prelude)),
            ("argv", texts(&launch.args)),
            ("env", Value::Dict(env.collect())),
        ];
        let code =
            |built: &Files, name| Value::Bytes(built.get(name).map_or(vec![], |b| b.to_vec()));
        match (&self.stage, &launch.input) {
            (Stage::Source { for_functions }, _) => job.extend([
                ("kind", text("compile")),
                ("script_path", text(SCRIPT_CODE)),
                ("statements_path", text(STATEMENT_CODE)),
                ("for_functions", Value::Bool(*for_functions)),
                ("bad_source", Value::Int(BAD_SOURCE.to_string())),
            ]),
            (Stage::Compiled(built), Feed::Functions { action, input }) => {
                let (kind, source, args) = match action {
                    Action::Call { function, args } => ("call", function, args.clone()),
                    Action::Eval(expression) => ("eval", expression, Vec::new()),
                    Action::Code(statements) => ("code", statements, Vec::new()),
                };
                job.extend([
                    ("kind", text(kind)),
                    ("module", text(module_name(&self.student_file))),
                    ("source", text(source)),
                    ("args", Value::List(args)),
                    ("input", texts(input)),
                    ("code", code(built, STATEMENT_CODE)),
                ]);
            }
            (Stage::Compiled(built), _) => {
                job.extend([("kind", text("script")), ("code", code(built, SCRIPT_CODE))]);
            }
        }
        let entries = job.into_iter().map(|(key, value)| (text(key), value));
        marshal::dumps(&Value::Dict(entries.collect()))
    }
}

/// Never `__main__`, so that a guarded main part stays still.
fn module_name(file: &str) -> &str {
    Some(crate::files::stem(file))
        .filter(|&stem| stem != "__main__")
        .unwrap_or("main")
}

pub fn interpreter(program: &Program) -> String {
    let tool = program
        .language
        .run
        .first()
        .map_or("python3", String::as_str);
    program.toolchain.resolve(tool)
}

pub fn launcher_command(python: &str, mode: &str, folder: &mut Folder) -> io::Result<Vec<String>> {
    folder.install_launcher(&MODULES)?;
    let start = folder.inside(&format!("{LAUNCHER}/{}", MODULES[0].0));
    let (case, job) = (folder.inside(CASE), folder.inside(JOB));
    Ok(vec![python.into(), start, mode.into(), case, job])
}

/// Compiles once for all cases, which also finds syntax errors.
pub fn precompile(
    runner: &mut Runner,
    sources: &Sources,
    toolchain: &Arc<Toolchain>,
    for_functions: bool,
) -> Result<Built, RunError> {
    let fault = |path: &String| encoding::fault(path, sources.files.get(path)?);
    if let Some(message) = fault(&sources.student_file).or_else(|| fault(&sources.main)) {
        return Ok(Err(BuildFailure {
            message,
            details: String::new(),
            is_wall_timeout: false,
        }));
    }
    let script = Script {
        stage: Stage::Source { for_functions },
        ..Script::new(sources, Files::new(), None)
    };
    let (language, files) = (sources.language.clone(), sources.files.clone());
    let compiler = Program::new(toolchain.clone(), language, files, Start::Python(script));
    let launch = Launch {
        input: Feed::Piped(Vec::new()),
        limits: BUILD_LIMITS,
        collect: vec![SCRIPT_CODE.into(), STATEMENT_CODE.into()],
        ..Launch::default()
    };
    let outcome = runner.run(&compiler, launch)?;
    let mut failure = BuildFailure::of(&outcome);
    match outcome.ending {
        Ending::Exited(0) => return Ok(Ok(outcome.files)),
        Ending::Exited(BAD_SOURCE) => failure.message = syntax_message(&failure.details).into(),
        Ending::Limit(_) => {}
        _ => {
            return Err(RunError::Start(format!(
                "Python failed: {}",
                outcome.stderr
            )));
        }
    }
    Ok(Err(failure))
}

fn syntax_message(details: &str) -> &'static str {
    let last_line = details.lines().last().unwrap_or_default();
    if last_line.contains("Missing parentheses in call to") {
        "This is Python 2, and the course uses Python 3: write print(\"text\") with parentheses, \
         and input for raw_input."
    } else if last_line.starts_with("TabError") {
        "Python cannot read the program, because its indentation mixes tabs and spaces: use \
         spaces only."
    } else if last_line.starts_with("IndentationError") {
        "Python cannot read the program, because a line is indented wrongly."
    } else {
        "Python cannot read the program, because it has a syntax error."
    }
}
