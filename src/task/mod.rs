//! From `task.toml` and its snapshots to a validated task.

mod case;
mod chord;
mod document;
mod error;
mod generated;
mod launch;
mod load;
mod model;
mod read;
pub mod schema;
pub mod snapshot;
mod source;

pub use case::*;
pub use chord::Chord;
pub use error::TaskError;
pub use generated::{Generated, Generates};
pub use launch::{LaunchAction, LaunchSteps};
pub use load::{FEEDBACK, STATEMENT, load, load_unrecorded};
pub use model::*;
pub use source::{MANIFEST, Source, builtin_names, tidy_path};
