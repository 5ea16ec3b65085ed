//! Starts the program with some arguments and pictures.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::pictures::{Entry, Picture};
use super::resources;
use super::script::{self, Placeholders, Step};
use crate::files::Files;
use crate::puzzle::Size;
use crate::run::Program;
use crate::task::{LaunchAction, LaunchSteps};
use crate::window::{Desktop, DriveError, PLAYED, REPORTED, Session, addons};

pub const USUAL_ARGUMENTS: [&str; 3] = ["{picture}", "{rows}", "{cols}"];
const OTHER_ARGUMENTS: [&[&str]; 7] = [
    &[],
    &["{picture}"],
    &["{picture}", "{rows}"],
    &["{rows}", "{cols}", "{picture}"],
    &["{rows}", "{picture}"],
    &["{rows}", "{cols}"],
    &["{rows}"],
];
/// How many folders and single pictures are tried alone, if replacing all confuses the screen.
const MOST_SUBSETS: usize = 4;

#[derive(Clone, Debug, PartialEq)]
pub struct Setup {
    pub args: Vec<String>,
    /// Which of the entry's own pictures give way to the grader's.
    pub replaced: Vec<usize>,
}

impl Setup {
    /// As they are written in TOML.
    pub fn written_arguments(&self) -> String {
        toml::Value::from(self.args.clone()).to_string()
    }

    pub fn has_usual_arguments(&self) -> bool {
        self.args == USUAL_ARGUMENTS
    }
}

pub struct Launcher<'a> {
    pub desktop: Desktop<'a>,
    pub program: &'a Program,
    pub given: &'a LaunchSteps,
    pub entry: Arc<Entry>,
    /// The program as it is launched while it is to report its widgets.
    pub reporting: Option<Program>,
}

impl Launcher<'_> {
    /// Whether the instructor has said how the program starts. Then little is left to guessing.
    pub fn is_instructed(&self) -> bool {
        self.given.picture.is_some() || self.given.args.is_some() || !self.given.steps.is_empty()
    }

    pub fn ask_for_reports(&mut self) -> Result<(), DriveError> {
        if self.reporting.is_none() {
            self.reporting = Some(addons::reporting(self.desktop.runner, self.program)?);
            self.desktop.mode = REPORTED;
        }
        Ok(())
    }

    pub fn stop_reports(&mut self) {
        (self.reporting, self.desktop.mode) = (None, PLAYED);
    }

    /// With the entry's pictures left as they are.
    pub fn plain_setup(&self) -> Setup {
        let usual = || USUAL_ARGUMENTS.map(String::from).into();
        Setup {
            args: self.given.args.clone().unwrap_or_else(usual),
            replaced: Vec::new(),
        }
    }

    /// The likeliest comes first.
    pub fn first_setups(&self) -> Vec<Setup> {
        let plain = self.plain_setup();
        if self.entry.pictures.is_empty() || self.given.picture.is_some() {
            return vec![plain];
        }
        let replacing = Setup {
            replaced: (0..self.entry.pictures.len()).collect(),
            ..plain.clone()
        };
        match self.entry.may_read_arguments() {
            true => vec![plain, replacing],
            false => vec![replacing, plain],
        }
    }

    /// For a program that ends when it is given the usual arguments.
    pub fn with_other_arguments(&self, setup: &Setup) -> Vec<Setup> {
        if self.is_instructed() || !self.entry.may_read_arguments() {
            return Vec::new();
        }
        let needs_picture = setup.replaced.is_empty();
        let lists = (OTHER_ARGUMENTS.iter())
            .filter(|args| args.is_empty() || args.contains(&"{picture}") == needs_picture);
        lists
            .map(|args| Setup {
                args: args.iter().map(|&arg| arg.into()).collect(),
                ..setup.clone()
            })
            .collect()
    }

    /// For a program that shows other pictures too, such as a background.
    pub fn with_fewer_pictures(&self, setup: &Setup) -> Vec<Setup> {
        let mut folders = BTreeMap::<_, Vec<_>>::new();
        for &index in &setup.replaced {
            let folder = self.entry.pictures[index]
                .path
                .rsplit_once('/')
                .map(|(folder, _)| folder);
            folders.entry(folder).or_default().push(index);
        }
        let singles = setup.replaced.iter().map(|&index| vec![index]);
        let subsets = folders
            .into_values()
            .filter(|folder| folder.len() > 1)
            .chain(singles);
        (subsets
            .filter(|subset| subset.len() < setup.replaced.len())
            .take(MOST_SUBSETS))
        .map(|replaced| Setup {
            replaced,
            ..setup.clone()
        })
        .collect()
    }

    pub fn replaced<'s>(&'s self, setup: &'s Setup) -> impl Iterator<Item = &'s Picture> {
        setup
            .replaced
            .iter()
            .map(|&index| &self.entry.pictures[index])
    }

    /// If so, a bad cut may be our fault.
    pub fn guesses_picture_size(&self, setup: &Setup) -> bool {
        self.replaced(setup).any(|picture| picture.is_guess)
    }

    pub fn placeholders(&self, numbers: Size) -> Placeholders {
        Placeholders {
            picture: self.entry.offered.path.clone(),
            numbers,
        }
    }

    pub fn given_actions(&self, numbers: Size) -> Vec<LaunchAction> {
        let placeholders = self.placeholders(numbers);
        let steps = self
            .given
            .steps
            .iter()
            .filter(|step| step.applies_to(numbers.rows, numbers.cols));
        steps
            .map(|step| step.action.filled(|text| placeholders.fill(text)))
            .collect()
    }

    /// Starts the program, and takes the instructor's steps up to one that it never gets ready for.
    pub fn launch(&mut self, setup: &Setup, numbers: Size) -> Result<Session<'_>, DriveError> {
        let actions = self.given_actions(numbers);
        let mut session = self.launch_without_steps(setup, numbers)?;
        for action in &actions {
            if !script::take_given(&mut session, action)? {
                break;
            }
        }
        Ok(session)
    }

    /// The same, and then the steps that were found.
    pub fn replay(
        &mut self,
        setup: &Setup,
        numbers: Size,
        script: &mut [Step],
        needs_long_presses: bool,
    ) -> Result<Session<'_>, DriveError> {
        let placeholders = self.placeholders(numbers);
        let mut session = self.launch(setup, numbers)?;
        let hold = session.hold;
        if !needs_long_presses {
            session.hold = script::QUICK_PRESS;
        }
        script::replay(&mut session, script, &placeholders)?;
        session.hold = hold;
        Ok(session)
    }

    pub fn launch_without_steps(
        &mut self,
        setup: &Setup,
        numbers: Size,
    ) -> Result<Session<'_>, DriveError> {
        let types_code = LaunchAction::Type(script::CODE.into());
        if self
            .given
            .steps
            .iter()
            .any(|step| step.action == types_code)
        {
            self.ask_for_reports()?;
        }
        let placeholders = self.placeholders(numbers);
        let args = setup
            .args
            .iter()
            .map(|arg| placeholders.fill(arg))
            .collect();
        let mut files: Files = self.entry.originals.clone();
        files.extend(
            self.replaced(setup)
                .chain([&self.entry.offered])
                .flat_map(Picture::files),
        );
        let program =
            resources::lay_out(self.reporting.as_ref().unwrap_or(self.program), &mut files);
        self.desktop.launch(&program, args, files)
    }
}
