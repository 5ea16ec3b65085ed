//! A whole class: from a download, through grading, to a folder of results.

mod assignment;
pub mod folder;
mod journal;
pub mod lookup;
mod marking;
pub mod merge;
pub mod overrides;
pub mod publish;
pub mod sheet;
pub mod stored;
mod tidings;

pub use assignment::Assignment;
pub use journal::{Journal, Row};
pub use marking::Marker;
