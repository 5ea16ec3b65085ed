//! A process tree as a job object, on pipes. The job ends with its last handle, so a killed
//! grader leaves nothing behind.

use std::io;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::ptr::{null, null_mut};
use std::time::Duration;

use windows_sys::Win32::Foundation::{
    HANDLE, STATUS_ACCESS_VIOLATION, STATUS_INTEGER_DIVIDE_BY_ZERO, STATUS_STACK_OVERFLOW,
};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOBOBJECT_BASIC_ACCOUNTING_INFORMATION,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectBasicAccountingInformation,
    JobObjectExtendedLimitInformation, QueryInformationJobObject, SetInformationJobObject,
    TerminateJobObject,
};
use windows_sys::Win32::System::Threading::CREATE_SUSPENDED;

use super::process::Ends;
use crate::run::Ending;

/// Windows itself, and most runtimes on it, fail without these.
const INHERITED: [&str; 5] = ["SystemRoot", "SystemDrive", "windir", "ComSpec", "PATHEXT"];

#[link(name = "ntdll")]
unsafe extern "system" {
    /// The standard library does not give out the thread that `ResumeThread` would need.
    fn NtResumeProcess(process: HANDLE) -> i32;
}

/// Not `canonicalize`, whose `\\?\` form many programs cannot use.
pub fn real_path(path: &Path) -> io::Result<PathBuf> {
    std::path::absolute(path)
}

pub struct Tree {
    child: Child,
    job: OwnedHandle,
}

impl Tree {
    pub fn start(mut command: Command, _on_terminal: bool) -> io::Result<(Self, Ends)> {
        let inherited = |name| Some((name, std::env::var_os(name)?));
        command.envs(INHERITED.into_iter().filter_map(inherited));
        let (far_stdin, stdin) = io::pipe()?;
        let ((stdout, far_stdout), (stderr, far_stderr)) = (io::pipe()?, io::pipe()?);
        command
            .stdin(far_stdin)
            .stdout(far_stdout)
            .stderr(far_stderr);
        let job = new_job()?;
        // Suspended, so that it cannot start a child before it is in the job.
        let child = command.creation_flags(CREATE_SUSPENDED).spawn()?;
        let mut tree = Self { child, job };
        let process = tree.child.as_raw_handle();
        // SAFETY: both handles are open.
        let is_running = unsafe {
            AssignProcessToJobObject(tree.job.as_raw_handle(), process) != 0
                && NtResumeProcess(process) >= 0
        };
        if !is_running {
            let error = io::Error::last_os_error();
            tree.kill();
            return Err(error);
        }
        let ends = Ends {
            stdin: Box::new(stdin),
            stdout: Box::new(stdout),
            stderr: Box::new(stderr),
        };
        Ok((tree, ends))
    }

    /// The usual crashes are given the numbers of their Unix signals.
    pub fn try_wait(&mut self) -> io::Result<Option<Ending>> {
        Ok(self.child.try_wait()?.map(|status| match status.code() {
            Some(STATUS_ACCESS_VIOLATION | STATUS_STACK_OVERFLOW) => Ending::Signalled(11),
            Some(STATUS_INTEGER_DIVIDE_BY_ZERO) => Ending::Signalled(8),
            _ => status.into(),
        }))
    }

    pub fn kill(&mut self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.job.as_raw_handle(), 1) };
        let _ = self.child.kill();
        let _ = self.child.wait();
    }

    /// Zero under Wine, where only the wall limit holds.
    pub fn cpu_time(&self) -> Duration {
        let mut job = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        // SAFETY: the handle is open, and the pointer and the size are those of the class's
        // structure. A call that fails leaves zeros.
        unsafe {
            QueryInformationJobObject(
                self.job.as_raw_handle(),
                JobObjectBasicAccountingInformation,
                (&raw mut job).cast(),
                size_of_val(&job) as u32,
                null_mut(),
            )
        };
        Duration::from_nanos(100 * (job.TotalUserTime + job.TotalKernelTime) as u64)
    }

    /// Windows does not say; a growing `cpu_time` has to do.
    pub fn is_runnable(&self) -> bool {
        false
    }

    pub fn is_raw(&self) -> bool {
        false
    }

    pub fn keys_for(&self, line: &str) -> Vec<u8> {
        [line.as_bytes(), b"\n"].concat()
    }

    /// Closing the pipe is the end.
    pub fn keys_for_the_end(&self) -> Vec<u8> {
        Vec::new()
    }
}

fn new_job() -> io::Result<OwnedHandle> {
    // SAFETY: null asks for the defaults.
    let job = unsafe { CreateJobObjectW(null(), null()) };
    if job.is_null() {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: the handle is new, and nothing else owns it.
    let job = unsafe { OwnedHandle::from_raw_handle(job) };
    let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
    // The second flag keeps a crash from waiting on a dialog.
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    // SAFETY: the pointer and the size are those of the class's structure.
    let is_set = unsafe {
        SetInformationJobObject(
            job.as_raw_handle(),
            JobObjectExtendedLimitInformation,
            (&raw const limits).cast(),
            size_of_val(&limits) as u32,
        )
    };
    if is_set == 0 {
        Err(io::Error::last_os_error())
    } else {
        Ok(job)
    }
}
