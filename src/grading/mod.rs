//! Takes a submission through the stages: build, run, judge, and put points on the findings.

mod cache;
mod engine;
mod entry;
mod feedback;
mod grader;
mod helpers;
mod oracle;
mod pool;
mod scoring;
mod time_budget;
pub mod verification;
mod workbench;

pub use engine::{Engine, Settings};
pub use entry::{Entry, Subject};
pub use grader::Grader;
pub use oracle::{Fault, Oracle, ReseedError, reseed};
pub use pool::{default_jobs, in_parallel};
