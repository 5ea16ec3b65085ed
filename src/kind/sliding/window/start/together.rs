//! Collects starts on several displays at once, since a launch by steps is mostly waiting.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use super::launcher::{Launcher, Setup};
use super::watch::{LONGEST_INTRO, Watch, Watcher};
use super::{Starter, WayIn};
use crate::kind::sliding::interface::Observation;
use crate::puzzle::{Board, Size};
use crate::window::{Desktop, DriveError};

const OTHER_DISPLAYS: usize = 2;
/// Launches that take less than this in all do not repay the start of a display.
const SHORTEST_WAIT: Duration = Duration::from_secs(5);

struct Queue<'a> {
    ways: Vec<&'a WayIn>,
    next: AtomicUsize,
    setup: &'a Setup,
    watcher: &'a Watcher,
    needs_long_presses: bool,
}

impl Starter<'_> {
    /// A start at each of `sizes`, up to the first that cannot be solved. A launch that deals no board
    /// is left for the caller to repeat.
    pub fn open_together(
        &mut self,
        sizes: &[Size],
    ) -> Result<Vec<(Size, Observation)>, DriveError> {
        let has_steps = self.ways.iter().any(|way| !way.script.is_empty());
        let wait = self.quickest.saturating_mul(sizes.len() as u32);
        if self.follows_statement && !has_steps || wait < SHORTEST_WAIT {
            return Ok(Vec::new());
        }
        let way_to = |size: &Size| self.ways.iter().find(|way| way.size == *size);
        let queue = &Queue {
            ways: sizes.iter().filter_map(way_to).collect(),
            next: AtomicUsize::new(0),
            setup: &self.setup,
            watcher: &self.watcher,
            needs_long_presses: self.needs_long_presses,
        };
        let own = &mut self.launcher;
        std::thread::scope(|scope| {
            let spawn = |_| {
                let (program, given, limits, mode) =
                    (own.program, own.given, own.desktop.limits, own.desktop.mode);
                let (entry, reporting) = (own.entry.clone(), own.reporting.clone());
                let new_runner = own.desktop.runner.another();
                scope.spawn(move || {
                    let mut runner = new_runner();
                    let desktop = Desktop::start(&mut runner, limits, mode)?;
                    queue.work(&mut Launcher {
                        desktop,
                        program,
                        given,
                        entry,
                        reporting,
                    })
                })
            };
            let others: Vec<_> = (0..OTHER_DISPLAYS).map(spawn).collect();
            let mut starts = queue.work(own)?;
            // A machine that has no room for another display does without.
            starts.extend(
                others
                    .into_iter()
                    .filter_map(|other| other.join().ok()?.ok())
                    .flatten(),
            );
            Ok(starts)
        })
    }
}

impl Queue<'_> {
    fn work(&self, launcher: &mut Launcher) -> Result<Vec<(Size, Observation)>, DriveError> {
        let (mut starts, mut watcher, mut failures) = (Vec::new(), self.watcher.clone(), 0);
        while let Some(way) = self.ways.get(self.next.fetch_add(1, Ordering::Relaxed)) {
            let mut script = way.script.clone();
            let mut session = launcher.replay(
                self.setup,
                way.numbers,
                &mut script,
                self.needs_long_presses,
            )?;
            let view = watcher.watch(&mut session, &Watch::new(way.size, LONGEST_INTRO))?;
            let board =
                (view.board()).filter(|board| view.stage.is_dealt() && board.size() == way.size);
            failures += usize::from(board.is_none());
            if failures > 1 || board.as_ref().is_some_and(|board| !board.is_solvable()) {
                self.next.store(self.ways.len(), Ordering::Relaxed);
            }
            let seen = |board: Board| Observation::new(board.grid(), Some(session.frame.clone()));
            starts.extend(board.map(|board| (way.size, seen(board))));
        }
        Ok(starts)
    }
}
