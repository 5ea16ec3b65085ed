//! One thread's means of running programs.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::backend::{Cell, CellPlan, Spawn};
use super::folder::{Folder, JOB, PROGRAM, REPLY, TEMPORARY, WORK};
use super::program::Start;
use super::python::Imports;
use super::running::Reply;
use super::shortcuts::Residence;
use super::trial::Trial;
use super::{
    Ending, Exchange, Feed, Launch, Outcome, Program, Protection, RunError, Running, Sandbox,
    python,
};
use crate::files::Files;
use crate::message::{Message, message};
use crate::task::{Action, Limits};
use crate::value::Value;

const CELLS_KEPT: usize = 8;

pub struct Runner {
    pub(super) sandbox: Arc<Sandbox>,
    pub(super) cold: bool,
    pub(super) is_alone: bool,
    pub(super) residence: Residence,
    /// The most recently used comes last.
    cells: Vec<(CellPlan, Box<dyn Cell>)>,
    protections: Option<Vec<Protection>>,
    /// Runs the second of two joined programs.
    partner: Option<Box<Self>>,
}

impl Runner {
    /// `cold` starts a new Python for each run, instead of forking a warm one, and builds by the
    /// plain commands.
    pub fn new(sandbox: Arc<Sandbox>, cold: bool) -> Self {
        Self {
            sandbox,
            cold,
            is_alone: true,
            residence: Residence::default(),
            cells: Vec::new(),
            protections: None,
            partner: None,
        }
    }

    /// Makes a like runner, on whichever thread calls it.
    pub fn another(&self) -> impl FnOnce() -> Self + Send + use<> {
        let (sandbox, cold) = (self.sandbox.clone(), self.cold);
        move || Self {
            is_alone: false,
            ..Self::new(sandbox, cold)
        }
    }

    /// What grading leaves unchecked on this system, if anything.
    pub fn unchecked(&self) -> Option<Message> {
        (!self.sandbox.is_native()).then(|| message!("run-unchecked"))
    }

    /// Says whether other runners are idle, as they are at first. Returns what was said before.
    pub fn set_alone(&mut self, is_alone: bool) -> bool {
        std::mem::replace(&mut self.is_alone, is_alone)
    }

    /// The protections that held in every run since the last call; `None` if nothing ran.
    pub fn take_protections(&mut self) -> Option<Vec<Protection>> {
        self.protections.take()
    }

    /// Runs a program that needs no typing to its end.
    pub fn run(&mut self, program: &Program, launch: Launch) -> Result<Outcome, RunError> {
        if program.driving.is_some() {
            return self.run_driven(program, launch, self.sandbox.is_native());
        }
        let mut running = self.start(program, launch)?;
        running.next_unsettled()?;
        running.finish()
    }

    /// Runs two programs, each reading what the other prints. The first is stopped if its partner
    /// ends in any other way than `goes_on_after`.
    pub fn join(
        &mut self,
        (program, launch): (&Program, Launch),
        (partner, partner_launch): (&Program, Launch),
        goes_on_after: Ending,
    ) -> Result<Exchange, RunError> {
        let new = || Box::new(Self::new(self.sandbox.clone(), self.cold));
        let mut second = self.partner.take().unwrap_or_else(new);
        second.is_alone = self.is_alone;
        let exchange = (second.start(partner, partner_launch)).and_then(|partner| {
            Exchange::hold(self.start(program, launch)?, partner, goes_on_after)
        });
        self.partner = Some(second);
        exchange
    }

    pub fn start(
        &mut self,
        program: &Program,
        mut launch: Launch,
    ) -> Result<Running<'_>, RunError> {
        let files = program.files_for(&launch);
        let mut limits = with_allowance(launch.limits, program);
        let mut plan = self.plan(program, &launch, limits);
        let (is_alone, is_warm) = (self.is_alone, plan.warm_python.is_some());
        let mut home = Files::new();
        if let Some((imports, trial)) = self.try_imports(program, &launch)? {
            // A library may look for the display while it is imported.
            let is_shared = is_warm && launch.display.is_none() && trial.can_share(files.keys());
            limits = trial.extend(limits, is_shared);
            home.clone_from(&trial.home);
            if is_shared && !imports.shared.is_empty() {
                (plan.preloaded, plan.home) = (imports.shared, home.clone());
            }
        }
        let ceilings = self.sandbox.ceilings;
        let cell = self.cell(plan)?;
        let in_force = cell.capabilities();
        let lacks_notifications = in_force.has(Protection::Seccomp) && !in_force.notifications;
        let lacks_tmp = in_force.has(Protection::Landlock) && !in_force.has(Protection::Namespaces);

        let folder = cell.folder();
        folder.install_program(program.id, &program.built)?;
        folder.reset_case(files, home)?;
        ceilings.check_start(&limits, folder)?;
        for (_, value) in &mut launch.env {
            *value = value.replace("{work}", &folder.inside(WORK));
        }
        let (command, stdin) = prepare(folder, program, &mut launch, is_warm)?;
        let mut env = launch.env;
        let reply = match launch.input {
            Feed::Functions { .. } if program.has_launcher() => Some(Reply::Literal),
            Feed::Functions { .. } => Some(Reply::Json),
            _ => program.driving.as_ref().map(|_| Reply::Series),
        };
        if let Some(driving) = &program.driving {
            folder.set_job(driving.request.as_bytes())?;
            env.push(("TENTTI_REQUEST".into(), folder.inside(JOB)));
        }
        if matches!(reply, Some(Reply::Json | Reply::Series)) {
            env.push(("TENTTI_REPLY".into(), folder.inside(REPLY)));
        }

        let process = cell.spawn(Spawn {
            command,
            env,
            stdin,
            is_live: matches!(launch.input, Feed::Live),
            limits,
            is_alone,
            is_build: launch.is_build,
            marks_waits: program.has_launcher(),
            display: launch.display,
        })?;
        Ok(Running {
            process,
            is_known_single: false,
            limits: launch.limits,
            allowed: limits,
            ceilings,
            lacks_notifications,
            lacks_tmp,
            collect: launch.collect,
            reply,
            out_of_memory_marks: program.language.out_of_memory_marks.clone(),
        })
    }

    /// `None` for a program that imports no installed library.
    fn try_imports(
        &mut self,
        program: &Program,
        launch: &Launch,
    ) -> Result<Option<(Imports, Arc<Trial>)>, RunError> {
        let imports = match &program.start {
            Start::Python(script) => script.imports(launch),
            Start::Command(_) => Imports::default(),
        };
        if imports.is_empty() {
            return Ok(None);
        }
        let sandbox = self.sandbox.clone();
        let run = |importer: &Program, launch| self.run(importer, launch);
        let trial = sandbox.trials.get(program, &imports, run)?;
        Ok(Some((imports, trial)))
    }

    fn plan(&self, program: &Program, launch: &Launch, limits: Limits) -> CellPlan {
        // Each read of a warm Python waits for us, and we may be listening to its partner.
        let is_cold = self.cold || matches!(launch.input, Feed::Live);
        let is_warm = program.has_launcher() && !is_cold && self.sandbox.is_native();
        let mut env = fixed_environment(program);
        env.extend(program.toolchain.env.iter().cloned());
        env.extend(program.language.env.iter().cloned());
        CellPlan {
            readable: program.toolchain.readable.clone(),
            listable: program.toolchain.libraries.clone(),
            env,
            warm_python: is_warm.then(|| program.interpreter()),
            // Watching slows a byte-wise reader of a pipe, but a second warm Python costs more.
            watches_reads: is_warm || matches!(launch.input, Feed::Terminal),
            has_display: launch.display.is_some(),
            // Coarse, so that builds and runs under slightly different limits share a cell.
            cpu_seconds: limits.cpu.as_secs().saturating_mul(2).max(120),
            processes: limits.processes.saturating_mul(2).max(256),
            disk_mb: limits.disk_mb.max(256),
            ..CellPlan::default()
        }
    }

    fn cell(&mut self, plan: CellPlan) -> Result<&mut dyn Cell, RunError> {
        self.cells.retain(|(_, cell)| cell.is_reusable());
        let cell = match self.cells.iter().position(|(kept, _)| *kept == plan) {
            Some(index) => self.cells.remove(index).1,
            None => self.sandbox.open(&plan)?,
        };
        let in_force = &cell.capabilities().protections;
        let so_far = self.protections.get_or_insert_with(|| in_force.clone());
        so_far.retain(|protection| in_force.contains(protection));
        if self.cells.len() >= CELLS_KEPT {
            self.cells.remove(0);
        }
        let last = self.cells.len();
        self.cells.push((plan, cell));
        Ok(self.cells[last].1.as_mut())
    }
}

fn with_allowance(limits: Limits, program: &Program) -> Limits {
    let extra_cpu = Duration::try_from_secs_f64(program.language.extra_cpu_seconds);
    let extra_cpu = extra_cpu.unwrap_or_default();
    Limits {
        cpu: limits.cpu.saturating_add(extra_cpu),
        wall: limits.wall.saturating_add(extra_cpu),
        memory_mb: (limits.memory_mb).saturating_add(program.language.extra_memory_mb),
        ..limits
    }
}

/// The same small environment on every machine. A cell adds `HOME` and `TMPDIR`.
fn fixed_environment(program: &Program) -> Vec<(String, String)> {
    // Windows finds a runtime's libraries through PATH, wherever its installer put them.
    let system = std::env::var_os("PATH").filter(|_| cfg!(windows));
    let system = system.unwrap_or("/usr/local/bin:/usr/bin:/bin".into());
    let tools = program.toolchain.tool_folders().map(Path::to_owned);
    let search_path = std::env::join_paths(tools.chain(std::env::split_paths(&system)));
    let search_path = search_path.unwrap_or_default();
    [
        ("PATH", search_path.to_string_lossy().as_ref()),
        (
            "LANG",
            if cfg!(target_os = "macos") {
                "en_US.UTF-8"
            } else {
                "C.UTF-8"
            },
        ),
        ("TERM", "dumb"),
        ("NO_COLOR", "1"),
        ("TZ", "UTC"),
        // A cell's own user has no account to take a name from.
        ("USER", "student"),
    ]
    .map(|(name, value)| (name.to_owned(), value.to_owned()))
    .into()
}

/// The command and its standard input.
fn prepare(
    folder: &mut Folder,
    program: &Program,
    launch: &mut Launch,
    is_warm: bool,
) -> Result<(Vec<String>, Option<Vec<u8>>), RunError> {
    let mut stdin = match &mut launch.input {
        Feed::Terminal => None,
        Feed::Piped(bytes) => Some(std::mem::take(bytes)),
        Feed::Live | Feed::Functions { .. } => Some(Vec::new()),
    };
    let command = match &program.start {
        Start::Python(script) => {
            folder.set_job(&script.job(launch))?;
            if is_warm {
                return Ok((Vec::new(), stdin));
            }
            python::launcher_command(&program.interpreter(), "cold", folder)?
        }
        Start::Command(words) => {
            let (out, memory_mb) = (folder.inside(PROGRAM), launch.limits.memory_mb.to_string());
            let fill = |word: &String| {
                word.replace("{out}", &out)
                    .replace("{tmp}", &folder.inside(TEMPORARY))
                    .replace("{memory_mb}", &memory_mb)
            };
            let mut command: Vec<_> = words.iter().map(fill).collect();
            command.extend(launch.args.iter().cloned());
            if let Feed::Functions { action, .. } = &launch.input {
                command.push("--calls".into());
                stdin = Some(call_request(action)?);
            }
            command
        }
    };
    Ok((command, stdin))
}

fn call_request(action: &Action) -> Result<Vec<u8>, RunError> {
    let only_python = || RunError::Machine(message!("run-only-python"));
    let Action::Call { function, args } = action else {
        return Err(only_python());
    };
    let args: Option<Vec<_>> = args.iter().map(Value::to_json).collect();
    let request = serde_json::json!({"call": function, "args": args.ok_or_else(only_python)?});
    Ok(format!("{request}\n").into_bytes())
}
