//! Code of ours that runs inside a windowed program in Java or C#.

use crate::run::{Addon, Program, RunError, Runner};

const SILENCE: Addon = Addon {
    source: ("Silence.java", include_str!("Silence.java")),
    build_flag: None,
    runtime: "java",
    option: None,
    resource: Some((
        "META-INF/services/javax.sound.sampled.spi.MixerProvider",
        "tentti.Silence",
    )),
};
const REPORTERS: [Addon; 2] = [
    Addon {
        source: ("Widgets.java", include_str!("Widgets.java")),
        build_flag: None,
        runtime: "java",
        option: Some("-Djavax.accessibility.assistive_technologies=tentti.Widgets"),
        resource: None,
    },
    Addon {
        source: ("Widgets.cs", include_str!("Widgets.cs")),
        // Mono would take an assembly of the same name for the program itself.
        build_flag: Some("-out:{out}/widgets.exe"),
        runtime: "mono",
        option: Some("--agent={out}/tentti/widgets.exe"),
        resource: None,
    },
];

/// With a sound card that plays nothing, if it would fail without one.
pub fn silenced(runner: &mut Runner, program: &Program) -> Result<Program, RunError> {
    let plays = |source: &[u8]| String::from_utf8_lossy(source).contains("javax.sound");
    match program.sources().any(plays) {
        true => runner.with_addon(program, &SILENCE),
        false => Ok(program.clone()),
    }
}

/// With a reporter of its [widgets](super::widgets), if its toolkit has one.
pub fn reporting(runner: &mut Runner, program: &Program) -> Result<Program, RunError> {
    (REPORTERS.iter()).try_fold(program.clone(), |program, addon| {
        runner.with_addon(&program, addon)
    })
}
