//! Finds out which sizes a program has, by giving it other numbers and making other choices.

use std::time::Duration;

use super::script::{self, Step};
use super::search::Found;
use super::watch::{INTRO, LONG, Stage, View, Watch};
use super::{Starter, WayIn, settings};
use crate::kind::sliding::window::meaning::Meaning;
use crate::puzzle::Size;
use crate::window::DriveError;

pub const FIRST: Size = Size::new(3, 3);
/// It differs from the first both ways, and its sides from each other.
const OBLONG: Size = Size::new(4, 5);
const MOST_OTHER_BUTTONS: usize = 6;
/// Of the program's own time without a new size, after which no further control is tried.
const SEARCH_TIME: Duration = Duration::from_secs(22);

impl Starter<'_> {
    /// The shortest and quickest form of what was found that works again, and its size.
    pub(super) fn confirm(
        &mut self,
        found: Found,
        numbers: Size,
    ) -> Result<Option<WayIn>, DriveError> {
        let short = script::shortened(&found.script);
        if let (true, Some(size)) = (found.script.is_empty(), found.size) {
            return Ok(Some(WayIn::new(size, numbers, short)));
        }
        // A screen that is shuffled anew at each step hides that the steps led nowhere.
        if let [first, .., last] = &short[..]
            && !short
                .iter()
                .any(|step| step.gives_text() || step.is_setting)
            && Meaning::of_first(&first.words) == Meaning::Unknown
            && first.window_size() == last.window_size()
        {
            let mut script = vec![last.clone()];
            self.needs_long_presses = false;
            if let Some(size) = self.size_dealt(&mut script, numbers, LONG)? {
                return Ok(Some(WayIn::new(size, numbers, script)));
            }
        }
        let mut route = script::route(&found.script);
        if route.len() < short.len() {
            self.needs_long_presses = false;
            if let Some(size) = self.size_dealt(&mut route, numbers, LONG)? {
                return Ok(Some(WayIn::new(size, numbers, route)));
            }
        }
        // Steps that say what they do have not just passed the time until the game began by itself.
        let is_read = short.last().is_some_and(|last| !last.may_slide());
        let patience = if is_read { INTRO } else { self.intro() };
        for (mut script, needs_long_presses) in
            [(short.clone(), false), (short, true), (found.script, true)]
        {
            self.needs_long_presses = needs_long_presses;
            if let Some(size) = self.size_dealt(&mut script, numbers, patience)? {
                return Ok(Some(WayIn::new(size, numbers, script)));
            }
        }
        Ok(None)
    }

    /// A way to each size that the program turns out to have.
    pub(super) fn find_sizes(&mut self, first: WayIn) -> Result<Vec<WayIn>, DriveError> {
        let types_numbers = first.script.iter().any(|step| step.gives("{rows}"));
        let reads_arguments = self.launcher.entry.may_read_arguments();
        // Shuffled or not: at another size, the button that shuffles may be elsewhere.
        let mut oblong = match types_numbers || reads_arguments {
            true => (self.view_after(&mut first.script.clone(), OBLONG, INTRO)?).size(),
            false => Some(first.size),
        };
        // Eight sizes hang on this, so a number that may have been lost is typed again, slowly.
        let is_taken = [OBLONG, OBLONG.transposed()].map(Some).contains(&oblong);
        if !is_taken && first.script.iter().any(|step| step.gives("{cols}")) {
            let needed = std::mem::replace(&mut self.needs_long_presses, true);
            oblong = (self.view_after(&mut first.script.clone(), OBLONG, INTRO)?).size();
            self.needs_long_presses = needed;
        }
        if self.setup.has_usual_arguments() && !types_numbers {
            self.follows_statement = oblong != Some(first.size);
        }
        let all = |numbers: fn(Size) -> Size| {
            Size::ALL
                .map(|size| WayIn::new(size, numbers(size), first.script.clone()))
                .into()
        };
        if self.follows_statement || oblong == Some(OBLONG) && first.size == FIRST {
            return Ok(all(|size| size));
        }
        if oblong == Some(OBLONG.transposed()) && first.size == FIRST {
            return Ok(all(Size::transposed));
        }

        self.time_on_sizes = Duration::ZERO;
        let (size, script) = (first.size, first.script.clone());
        let mut ways = vec![first];
        if oblong != Some(size) {
            // A number that is not a side may be a level.
            for side in if size == FIRST { [4, 5] } else { [1, 2] } {
                self.add_if_new(&mut ways, script.clone(), Size::new(side, side))?;
            }
        }
        // The words of the controls that have been tried as sizes, and need no other try.
        let mut tried = Vec::new();
        if ways.len() == 1 {
            for other in with_other_buttons(&script) {
                tried.extend(script.iter().chain(&other).map(|step| step.words.clone()));
                self.add_if_new(&mut ways, other, FIRST)?;
            }
        }
        for place in settings::places(&script) {
            if ways.len() < Size::SIDES.count() {
                self.try_settings(&mut ways, &script, place, &tried)?;
            }
        }
        if ways.iter().any(|way| Size::ALL.contains(&way.size)) {
            ways.retain(|way| Size::ALL.contains(&way.size));
        }
        ways.sort_by_key(|way| way.size.cells());
        Ok(ways)
    }

    /// Makes each choice that the screen after `place` steps offers. If one control sets the rows
    /// and another the columns, they are also tried together.
    fn try_settings(
        &mut self,
        ways: &mut Vec<WayIn>,
        script: &[Step],
        place: usize,
        tried: &[Vec<String>],
    ) -> Result<(), DriveError> {
        let first = ways[0].size;
        let mut settings = self.settings(script, place, FIRST)?;
        let is_tried = |step: &Step| !step.words.is_empty() && tried.contains(&step.words);
        settings
            .choices
            .retain(|steps| !steps.last().is_some_and(is_tried));
        let with = |choices: &[&[Step]]| {
            let mut rest = [&script[place..], settings.restart.as_slice()].concat();
            let mut chosen = choices.concat();
            // The first of these steps meets the window, and the others find it there.
            for step in chosen.iter_mut().skip(1).chain(rest.first_mut()) {
                step.is_in_new_window = false;
            }
            [&script[..place], &chosen, &rest].concat()
        };
        let (mut rows, mut cols) = (Vec::new(), Vec::new());
        for choice in &settings.choices {
            match self.add_if_new(ways, with(&[choice]), FIRST)? {
                Some(size) if size.cols == first.cols => rows.push(choice),
                Some(size) if size.rows == first.rows => cols.push(choice),
                _ => {}
            }
        }
        for row in &rows {
            for col in &cols {
                self.add_if_new(ways, with(&[row, col]), FIRST)?;
            }
        }
        Ok(())
    }

    pub(super) fn has_time_for_sizes(&self) -> bool {
        self.time_on_sizes < SEARCH_TIME
    }

    /// The size that `script` leads to, if it is one of the nine and no way led to it before.
    fn add_if_new(
        &mut self,
        ways: &mut Vec<WayIn>,
        mut script: Vec<Step>,
        numbers: Size,
    ) -> Result<Option<Size>, DriveError> {
        if !self.has_time_for_sizes() {
            return Ok(None);
        }
        let size = self.size_dealt(&mut script, numbers, LONG)?;
        let is_new =
            |size: &Size| Size::ALL.contains(size) && ways.iter().all(|way| way.size != *size);
        let size = size.filter(is_new);
        if let Some(size) = size {
            ways.push(WayIn::new(size, numbers, script));
            self.time_on_sizes = Duration::ZERO;
        }
        Ok(size)
    }

    /// The size of the board that these steps lead to, if it is shuffled and has a gap as the first
    /// one did. Any other may belong to another game.
    fn size_dealt(
        &mut self,
        script: &mut [Step],
        numbers: Size,
        patience: Duration,
    ) -> Result<Option<Size>, DriveError> {
        let view = self.view_after(script, numbers, patience)?;
        let is_alike = (view.stage != Stage::Unshuffled || self.never_shuffles)
            && (!view.is_gapless() || self.is_gapless);
        Ok(view.size().filter(|_| is_alike))
    }

    pub(super) fn view_after(
        &mut self,
        script: &mut [Step],
        numbers: Size,
        patience: Duration,
    ) -> Result<View, DriveError> {
        let mut session =
            (self.launcher).replay(&self.setup, numbers, script, self.needs_long_presses)?;
        // The board that was there before the last step must not be taken for its result.
        if !script.is_empty() {
            session.come_to_rest(LONG / 4)?;
        }
        let view = (self.watcher).watch(&mut session, &Watch::new(numbers, patience))?;
        self.time_on_sizes += session.time;
        Ok(view)
    }
}

/// The script with one step moved to a like button or key.
fn with_other_buttons(script: &[Step]) -> Vec<Vec<Step>> {
    let clicks = (0..script.len())
        .rev()
        .filter(|&index| match &script[index].alternatives[..] {
            [only] => only.label().is_some_and(|label| label.means(Meaning::Size)),
            several => !several.is_empty(),
        })
        .filter(|&index| !(script.get(index + 1)).is_some_and(|next| next.gives("{picture}")));
    let changed = clicks.flat_map(|index| {
        script[index].alternatives.iter().map(move |choice| {
            let mut script = script.to_vec();
            let other = choice.step();
            (script[index].actions, script[index].words) = (other.actions, other.words);
            script
        })
    });
    changed.take(MOST_OTHER_BUTTONS).collect()
}
