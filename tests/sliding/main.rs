//! The sliding puzzle: `solvable`, the reference, and the judge in a terminal and in a window.

#[path = "../common/mod.rs"]
mod common;
#[cfg(target_os = "linux")]
mod own_rules;
#[cfg(target_os = "linux")]
mod own_start;
#[cfg(target_os = "linux")]
mod own_widgets;
mod reference;
mod solvable;
mod terminal;
#[cfg(target_os = "linux")]
mod window;
