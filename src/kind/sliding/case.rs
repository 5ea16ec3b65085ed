//! The keys of a sliding case.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::engine::{Subject, Workbench};
use crate::judge::Finding;
use crate::kind::{Hashed, Kind, Reading};
use crate::result::Verdict;
use crate::task::{CaseTable, Form, Keys, Needs, STATEMENT, TaskError};
use crate::window::toolkit;

/// One aspect of a sliding puzzle. All such cases of a task share one set of launches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct SlidingCase {
    /// What to judge of a sliding puzzle.
    #[serde(rename = "sliding")]
    pub aspect: SlidingAspect,
    /// How the sliding puzzle is played. Default "terminal".
    #[serde(default)]
    pub interface: SlidingInterface,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum SlidingInterface {
    #[default]
    Terminal,
    Window,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum SlidingAspect {
    Board,
    Shuffled,
    Solvable,
    Moves,
    Win,
    Documentation,
}

fn read(table: &CaseTable<'_>, needs: &mut Needs) -> Result<Reading, TaskError> {
    let case: SlidingCase = table.keys()?;
    if case.interface == SlidingInterface::Window {
        needs.display = true;
        needs.add_keywords(&[toolkit::KEYWORDS, super::CHANCE, PICTURE]);
    }
    Ok(Reading::ready(case))
}

/// A game of numbers that lies beside the picture puzzle has no word like these.
const PICTURE: &str = "(?i)image|bitmap|picture";

/// Whether the file tells an IDE or a build tool what to link with.
fn is_project(path: &str) -> bool {
    let endings = ".csproj .vcxproj .cbp .pro .jar pom.xml build.gradle CMakeLists.txt Makefile";
    endings.split(' ').any(|ending| path.ends_with(ending))
}

impl Kind for SlidingCase {
    fn forms() -> Vec<Form<Reading>> {
        vec![Form {
            markers: &["sliding"],
            description: "a `sliding` case",
            keys: vec![Keys::of::<Self>()],
            rivals: &[],
            generates: None,
            read,
        }]
    }

    fn judge(checks: &[Hashed<'_, Self>], bench: &mut Workbench<'_>) -> Vec<Finding> {
        let cases: Vec<Self> = checks.iter().map(|check| **check).collect();
        let documents = match bench.subject() {
            Subject::Sources(sources) => sources.documents.clone(),
            Subject::Builtin(_) => vec![STATEMENT.to_owned()],
            Subject::Command(_, files) => crate::submission::documents_among(files),
        };
        let (limits, launch) = (bench.limits(), bench.launch.clone());
        let findings = bench.findings(&(checks, limits, &documents, &launch), |runner, program| {
            super::judge(runner, program, limits, &documents, &launch, &cases)
        });
        findings.unwrap_or_else(|failure| {
            let has_project = matches!(bench.subject(),
                Subject::Sources(sources) if sources.files.keys().any(|path| is_project(path)));
            super::judge_unbuilt(&failure, has_project, &documents, &cases)
        })
    }

    /// A board that was read and found wrong is the program's own, and a control takes long.
    fn needs_control(&self, failure: &Finding) -> bool {
        failure.verdict != Verdict::WrongOutput
    }

    fn names_mistakes(&self) -> bool {
        true
    }
}
