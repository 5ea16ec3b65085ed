//! Gets a windowed program to deal a board, in whatever way it starts.
//!
//! The exercise's statement says `PROGRAM IMAGE ROWS COLS`, but an entry may as well load a picture
//! of its own, ask questions, or show a menu. So the judge first searches for a way in
//! ([`search`], [`explore`], [`explorer`], [`decoys`]) and for the sizes that the program has ([`sizes`], [`settings`]).
//! Each later launch takes the steps that were found ([`script`]), and waits for the board ([`watch`]).

mod choices;
mod clues;
mod decoys;
mod dry_run;
mod explore;
mod explorer;
mod failure;
mod folders;
mod labels;
mod launcher;
mod pictures;
mod resources;
mod resx;
mod script;
mod search;
mod settings;
mod sizes;
mod tiles;
mod together;
mod tried;
mod watch;

use std::time::Duration;

use super::layout::Layout;
use super::locate::{Reading, is_whole_picture};
use crate::judge::Finding;
use crate::kind::sliding::interface::{Observation, Purpose, fault, finding};
use crate::message::{Message, message};
use crate::puzzle::Size;
use crate::result::Verdict;
use crate::run::Program;
use crate::submission;
use crate::task::LaunchSteps;
use crate::window::{Desktop, DriveError, Session, screenshot};
use launcher::{Launcher, Setup};
use pictures::Entry;
use script::Step;
use search::Search;
use watch::{INTRO, LONG, LONGEST_INTRO, Stage, Watch, Watcher};

/// How often the steps to one size are sought anew, after they have failed.
const MOST_REPAIRS: usize = 2;
const SLOW_START: Duration = Duration::from_millis(700);

pub enum Opening<'a> {
    Board(Box<Session<'a>>, Observation, Layout),
    /// The shuffle happened to leave the board solved, and the program completed the picture.
    Won,
    Failed(Finding),
    /// The steps did not work this time, and will be taken differently.
    Again,
}

/// How one size is reached.
struct WayIn {
    size: Size,
    /// What `{rows}` and `{cols}` stand for.
    numbers: Size,
    script: Vec<Step>,
    repairs: usize,
    needs_repair: bool,
}

impl WayIn {
    fn new(size: Size, numbers: Size, script: Vec<Step>) -> Self {
        Self {
            size,
            numbers,
            script,
            repairs: 0,
            needs_repair: false,
        }
    }
}

pub struct Starter<'a> {
    launcher: Launcher<'a>,
    watcher: Watcher,
    setup: Setup,
    ways: Vec<WayIn>,
    /// How long a way is sought anew: as long as it took to find the first.
    repair_time: Duration,
    /// The program missed a quick click or key.
    needs_long_presses: bool,
    never_shuffles: bool,
    pub is_gapless: bool,
    /// It has its own way of starting, and even the quickest launch took long.
    pub is_slow_to_start: bool,
    quickest: Duration,
    /// The program's own time that has gone into looking for its sizes.
    time_on_sizes: Duration,
    /// The size follows the statement's arguments, or the instructor has said how it starts.
    /// Only then is it surely a fault if nothing shuffles the board or nothing moves a tile.
    pub follows_statement: bool,
}

impl<'a> Starter<'a> {
    pub fn new(desktop: Desktop<'a>, program: &'a Program, given: &'a LaunchSteps) -> Self {
        let entry = Entry::of(program, given.picture.as_ref().map(|name| name.0.as_str()));
        let launcher = Launcher {
            desktop,
            program,
            given,
            entry: entry.into(),
            reporting: None,
        };
        Self {
            setup: launcher.plain_setup(),
            follows_statement: launcher.is_instructed(),
            launcher,
            watcher: Watcher::default(),
            ways: Vec::new(),
            repair_time: Duration::ZERO,
            needs_long_presses: false,
            never_shuffles: false,
            is_gapless: false,
            is_slow_to_start: false,
            quickest: Duration::MAX,
            time_on_sizes: Duration::ZERO,
        }
    }

    /// The sizes to judge: `wanted`, as far as the program has them. Or why a person must look.
    pub fn find_way_in(
        &mut self,
        wanted: &[Size],
    ) -> Result<Result<Vec<Size>, Finding>, DriveError> {
        let is_instructed = self.launcher.is_instructed();
        let numbers = if is_instructed {
            wanted[0]
        } else {
            sizes::FIRST
        };
        let as_asked = |script: &[Step]| {
            wanted
                .iter()
                .map(|&size| WayIn::new(size, size, script.to_vec()))
                .collect()
        };
        let mut search = Search::default();
        if let Some(found) = self.search(&mut search, numbers)? {
            (self.setup, self.repair_time) = (found.setup.clone(), search.spent);
            let found = self.past_fixed_opening(found, numbers)?;
            let found = match self.past_other_game(found, numbers)? {
                Ok(found) => found,
                Err(review) => return Ok(Err(review)),
            };
            (self.never_shuffles, self.is_gapless) = (!found.is_shuffled, found.is_gapless);
            if self.never_shuffles {
                self.watcher.expect_unshuffled();
            }
            self.ways = match self.confirm(found, numbers)? {
                Some(first) if is_instructed => as_asked(&first.script),
                Some(first) => self.find_sizes(first)?,
                None => Vec::new(),
            };
        }
        let may_hide_its_shuffle =
            self.never_shuffles && !self.follows_statement && self.launcher.entry.uses_chance();
        if self.ways.is_empty() || may_hide_its_shuffle {
            if let Some(review) = search.attempts.into_review(&self.launcher) {
                return Ok(Err(review));
            }
            // It may still work at other sizes.
            (self.setup, self.ways) = (self.launcher.plain_setup(), as_asked(&[]));
            self.follows_statement = true;
        }
        // Finding pygame's texts is work, which would slow its games down.
        if !self.launcher.entry.handles_events() {
            self.launcher.stop_reports();
        }
        let sizes: Vec<_> = self.ways.iter().map(|way| way.size).collect();
        if let [size] = sizes[..]
            && size.is_too_small()
        {
            let message = message!("sliding-too-small", size).then(message!("sliding-needs-steps"));
            return Ok(Err(finding(Verdict::NeedsReview, "too small", message, [])));
        }
        let common: Vec<_> = wanted
            .iter()
            .copied()
            .filter(|size| sizes.contains(size))
            .collect();
        Ok(Ok(if common.is_empty() { sizes } else { common }))
    }

    pub fn open(&mut self, size: Size, purpose: Purpose) -> Result<Opening<'_>, DriveError> {
        let index = self
            .ways
            .iter()
            .position(|way| way.size == size)
            .unwrap_or(0);
        if std::mem::take(&mut self.ways[index].needs_repair) {
            let (setup, numbers) = (self.setup.clone(), self.ways[index].numbers);
            if let Some(found) =
                self.explore(&mut Search::within(self.repair_time), setup, numbers)?
            {
                self.ways[index].script = script::shortened(&found.script);
            }
        }
        if purpose == Purpose::Play && self.launcher.entry.handles_events() {
            self.launcher.ask_for_reports()?;
        }
        let doubts_cut = self.launcher.guesses_picture_size(&self.setup);
        let intro = self.intro();
        let way = &mut self.ways[index];
        let watch = Watch {
            purpose,
            ..Watch::new(size, intro)
        };
        let mut session = (self.launcher).replay(
            &self.setup,
            way.numbers,
            &mut way.script,
            self.needs_long_presses,
        )?;
        let mut view = self.watcher.watch(&mut session, &watch)?;
        if !way.script.is_empty() && view.size().is_some_and(|dealt| dealt != size) {
            // The last step may not have changed the size yet.
            session.come_to_rest(LONG / 2)?;
            view = self.watcher.watch(&mut session, &watch)?;
        }

        self.quickest = self.quickest.min(session.time);
        self.is_slow_to_start =
            (!way.script.is_empty() || !self.follows_statement) && self.quickest > SLOW_START;
        let is_unshuffled = view.stage == Stage::Unshuffled;
        let has_failed = matches!(view.stage, Stage::NoWindow | Stage::NoBoard)
            || is_unshuffled && !self.never_shuffles
            // A number that we typed may have been lost.
            || !self.follows_statement && view.size().is_some_and(|dealt| dealt != size);
        if has_failed && !way.script.is_empty() {
            if !std::mem::replace(&mut self.needs_long_presses, true) {
                return Ok(Opening::Again);
            }
            if way.repairs < MOST_REPAIRS && !session.has_ended() {
                (way.repairs, way.needs_repair) = (way.repairs + 1, true);
                return Ok(Opening::Again);
            }
            return failure::of_launch(&mut session, &view).map(Opening::Failed);
        }
        if is_unshuffled && !self.never_shuffles {
            // Other launches were shuffled without any step, so this one was unlucky.
            self.watcher.expect_unshuffled();
        }
        let is_readable = view.stage.is_dealt()
            || view.stage == Stage::Flawed && !doubts_cut
            || is_unshuffled && view.board().is_some();
        Ok(match (&view.reading, view.layout) {
            (Reading::Grid(grid), _)
                if is_unshuffled && is_whole_picture(grid) && !self.never_shuffles =>
            {
                Opening::Won
            }
            (Reading::Miscut, _) if is_readable => Opening::Failed(fault(
                "miscut",
                message!("sliding-miscut"),
                screenshot(Some(&session.frame)),
            )),
            (Reading::Grid(grid), Some(layout)) if is_readable => {
                let observation = Observation {
                    is_cut_short: !doubts_cut && layout.is_cut_short(&session.frame, grid),
                    is_gapless: layout.is_gapless,
                    ..Observation::new(grid.clone(), Some(session.frame.clone()))
                };
                Opening::Board(Box::new(session), observation, layout)
            }
            _ => Opening::Failed(failure::of_launch(&mut session, &view)?),
        })
    }

    fn intro(&self) -> Duration {
        if self.never_shuffles {
            INTRO
        } else {
            LONGEST_INTRO
        }
    }

    /// How the program was started, as far as that is not what the statement says.
    pub fn notes(&self) -> Vec<Message> {
        let mut started = Message::default();
        if !self.setup.has_usual_arguments() {
            started = match self.setup.args.is_empty() {
                true => message!("sliding-started-without-arguments"),
                false => message!(
                    "sliding-started-with-arguments",
                    args = self.setup.written_arguments()
                ),
            };
        }
        let mut replaced: Vec<_> = self
            .launcher
            .replaced(&self.setup)
            .map(|picture| picture.path.as_str())
            .collect();
        replaced.dedup();
        if !replaced.is_empty() {
            started = started.then(message!(
                "sliding-pictures-replaced",
                names = submission::list(replaced)
            ));
        }
        let folders = &self.launcher.entry.made_folders;
        if !folders.is_empty() {
            let names = submission::list(folders.iter().map(String::as_str));
            started = started.then(message!("sliding-folders-made", names));
        }
        if self.launcher.is_instructed() {
            started = message!("sliding-started-by-instructor").then(started);
        }
        let steps = self
            .ways
            .first()
            .map(|way| script::written(&way.script))
            .unwrap_or_default();
        if !steps.is_empty() {
            let named = |(action, words)| match words {
                Some(words) => format!("{action} ({words})"),
                None => action,
            };
            let steps: Vec<_> = steps.into_iter().map(named).collect();
            started = started.then(message!("sliding-steps-found", steps = steps.join(", ")));
        }
        let sizes: Vec<_> = self.ways.iter().map(|way| way.size.to_string()).collect();
        let few_sizes = match self.launcher.is_instructed() {
            _ if sizes.is_empty() || sizes.len() == Size::ALL.len() => Message::default(),
            true => message!("sliding-few-sizes-given", sizes = sizes.join(", ")),
            false if self.follows_statement => Message::default(),
            false => message!("sliding-few-sizes-found", sizes = sizes.join(", ")),
        };
        [started, few_sizes]
            .into_iter()
            .filter(|note| !note.is_empty())
            .collect()
    }
}
