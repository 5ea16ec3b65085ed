//! Assembles and installs a seccomp filter. The crates that do this either cannot pass a call
//! to a supervisor or need a C library.

use std::io;
use std::os::fd::{FromRawFd, OwnedFd};

use libc::{
    BPF_ABS, BPF_ALU, BPF_AND, BPF_JEQ, BPF_JGE, BPF_JMP, BPF_LD, BPF_RET, BPF_W, sock_filter,
};

use crate::run::linux::checked;

#[cfg(target_arch = "x86_64")]
const ARCHITECTURE: u32 = 0xc000_003e;
#[cfg(target_arch = "aarch64")]
const ARCHITECTURE: u32 = 0xc000_00b7;

/// Offsets in `seccomp_data`. An argument's low half comes first on both architectures.
const NUMBER_AT: u32 = 0;
const ARCHITECTURE_AT: u32 = 4;
const ARGUMENTS_AT: u32 = 16;

#[derive(Clone, Copy)]
pub enum Answer {
    Allow,
    Fail(i32),
    /// Does nothing, and reports success.
    Pretend,
    AskGrader,
}

/// Holds when the masked low half of an argument equals `value`.
#[derive(Clone, Copy)]
pub struct Test {
    argument: u32,
    mask: u32,
    value: u32,
    is_negated: bool,
}

impl Test {
    pub fn negated(self) -> Self {
        let is_negated = !self.is_negated;
        Self { is_negated, ..self }
    }
}

pub fn argument_is(argument: u32, value: i64) -> Test {
    masked_argument_is(argument, -1, value)
}

pub fn masked_argument_is(argument: u32, mask: i64, value: i64) -> Test {
    Test {
        argument,
        mask: mask as u32,
        value: value as u32,
        is_negated: false,
    }
}

pub struct Filter(Vec<sock_filter>);

impl Filter {
    pub fn new() -> Self {
        Self(vec![
            load(ARCHITECTURE_AT),
            jump(BPF_JEQ, ARCHITECTURE, 1, 0),
            answer(Answer::Fail(libc::ENOSYS)),
            load(NUMBER_AT),
        ])
    }

    pub fn always(&mut self, calls: &[i64], given: Answer) {
        self.rule(calls, &[], given);
    }

    /// The first test that holds decides. An earlier rule for the same call wins.
    pub fn rule(&mut self, calls: &[i64], tests: &[(Test, Answer)], otherwise: Answer) {
        let mut body = Vec::new();
        for &(test, given) in tests {
            body.push(load(ARGUMENTS_AT + 8 * test.argument));
            body.push(statement(BPF_ALU | BPF_AND, test.mask));
            let skip = usize::from(test.is_negated);
            body.extend([jump(BPF_JEQ, test.value, skip, 1 - skip), answer(given)]);
        }
        body.push(answer(otherwise));
        for (index, &call) in calls.iter().enumerate() {
            let later_calls = calls.len() - 1 - index;
            let on_miss = if later_calls == 0 { body.len() } else { 0 };
            self.0
                .push(jump(BPF_JEQ, call as u32, later_calls, on_miss));
        }
        self.0.extend(body);
    }

    /// For the calls from `first` up that no earlier rule names.
    pub fn all_from(&mut self, first: u32, given: Answer) {
        self.0.extend([jump(BPF_JGE, first, 0, 1), answer(given)]);
    }

    /// Allows all that no rule names. Returns the listener, if one is asked for.
    pub fn install(mut self, with_listener: bool) -> io::Result<Option<OwnedFd>> {
        self.0.push(answer(Answer::Allow));
        let program = libc::sock_fprog {
            len: self.0.len() as u16,
            filter: self.0.as_mut_ptr(),
        };
        let flags = if with_listener {
            libc::SECCOMP_FILTER_FLAG_NEW_LISTENER
        } else {
            0
        };
        // SAFETY: the program points to `len` live instructions, which the kernel copies.
        let listener = checked(unsafe {
            libc::syscall(
                libc::SYS_seccomp,
                libc::SECCOMP_SET_MODE_FILTER,
                flags,
                &raw const program,
            )
        })?;
        // SAFETY: with that flag the call returns a new descriptor.
        Ok(with_listener.then(|| unsafe { OwnedFd::from_raw_fd(listener as i32) }))
    }
}

fn statement(code: u32, k: u32) -> sock_filter {
    sock_filter {
        code: code as u16,
        jt: 0,
        jf: 0,
        k,
    }
}

fn load(offset: u32) -> sock_filter {
    statement(BPF_LD | BPF_W | BPF_ABS, offset)
}

fn jump(comparison: u32, k: u32, if_true: usize, if_false: usize) -> sock_filter {
    let distance =
        |skipped| u8::try_from(skipped).expect("our rules are shorter than a jump's reach");
    sock_filter {
        jt: distance(if_true),
        jf: distance(if_false),
        ..statement(BPF_JMP | comparison, k)
    }
}

fn answer(answer: Answer) -> sock_filter {
    let action = match answer {
        Answer::Allow => libc::SECCOMP_RET_ALLOW,
        Answer::Fail(errno) => libc::SECCOMP_RET_ERRNO | errno as u32,
        Answer::Pretend => libc::SECCOMP_RET_ERRNO,
        Answer::AskGrader => libc::SECCOMP_RET_USER_NOTIF,
    };
    statement(BPF_RET, action)
}
