//! Starts one program under limits, talks to it, and returns what happened.
//!
//! A [`Runner`] keeps a few *cells*: reusable places that run one program at a time. On Linux a
//! cell is a sandbox that sees when its program waits for input. Elsewhere it is a plain folder.

mod addon;
mod backend;
mod build;
pub mod display;
mod driven;
mod exchange;
mod folder;
pub mod interrupt;
mod launch;
#[cfg(target_os = "linux")]
mod linux;
mod outcome;
mod plain;
mod processor;
mod program;
#[cfg(unix)]
mod pty;
mod python;
mod recipe;
mod resident;
mod runner;
mod running;
mod sandbox;
mod shortage;
mod shortcuts;
mod sources;
mod stamp;
mod streams;
mod toolchain;
mod trial;

pub use addon::Addon;
pub use build::{BuildFailure, Built};
pub use exchange::{Exchange, Finish};
pub use launch::{Feed, Launch, READ_MARK};
pub use outcome::{Ending, Limit, Outcome, RunError};
pub use processor::Pinned;
pub use program::Program;
pub use runner::Runner;
pub use running::{Running, Step};
pub use sandbox::{Capabilities, Protection, Sandbox, SandboxMode};
pub use sources::adapted;
pub use streams::Printed;
pub use toolchain::Toolchain;

/// Does the work of a helper process, if this process was started as one.
pub fn serve_if_helper() {
    #[cfg(target_os = "linux")]
    linux::serve_if_keeper();
}
