//! C#: through the .NET SDK where there is one, and else through Mono's own compiler.

use super::installation::DOTNET;
use super::{Program, add, errors, forms, template};
use crate::files::Files;
use crate::language::Language;
use crate::language::probe::{Installation, on_path};
use crate::language::sdk::{Missing, Recipe, Sdk};

const USINGS_FILE: &str = "tentti-usings";
/// Those of the SDK's template for a console program.
const USINGS: &str = "System System.Collections.Generic System.IO System.Linq System.Net.Http \
                      System.Threading System.Threading.Tasks";
const AMBIGUOUS_NAME: &str = "CS0104";

/// Those that its template for Windows Forms adds.
const WINDOWS_USINGS: &str = "global using System.Drawing;\nglobal using System.Windows.Forms;\n";

#[derive(Debug)]
pub struct CSharp;

impl Sdk for CSharp {
    fn find(&self) -> Option<Installation> {
        Some(DOTNET.as_ref()?.installation())
    }

    fn fit(&self, recipe: &mut Recipe, language: &Language, _: &str) -> Result<(), Missing> {
        let names_mono_library = |flag: &String| {
            flag.starts_with("-pkg:") || flag.starts_with("-r:") && !flag.ends_with(".dll")
        };
        let is_for_mono = language.flags.iter().any(names_mono_library) && on_path("mcs").is_some();
        let program = Program::read(&recipe.files, language);
        let Some(dotnet) = DOTNET.as_ref().filter(|_| !is_for_mono) else {
            recipe.is_doubtful = may_be_too_new_for_mcs;
            if program.needs_mono() {
                recipe
                    .files
                    .extend(program.rewritten(template::older_token));
                forms::fit(recipe, &Program::read(&recipe.files, language));
            }
            let has_usings = program.has("ApplicationConfiguration . Initialize");
            if has_usings || program.has("SetHighDpiMode") {
                let sources = (recipe.files.iter_mut()).filter(|(path, _)| language.claims(path));
                for (_, bytes) in sources {
                    let text =
                        template::in_older_words(&String::from_utf8_lossy(bytes), has_usings);
                    *bytes = text.into_bytes().into();
                }
            }
            return Ok(());
        };
        let on_mono = program.needs_mono();
        dotnet.fit(recipe, "csc.dll", on_mono)?;
        let usings = USINGS.split_whitespace();
        let usings = usings.filter(|&name| !on_mono || name != "System.Net.Http");
        let mut usings: String = usings
            .map(|name| format!("global using {name};\n"))
            .collect();
        if on_mono {
            usings += WINDOWS_USINGS;
            forms::fit(recipe, &program);
            recipe.is_doubtful = |printed, _, _| {
                (errors(printed, "CS").first()).is_some_and(|&error| may_lack_library(error))
            };
        } else {
            recipe.files.extend(program.with_our_keys());
            add(recipe, "tentti-console", include_str!("Console.cs"));
        }
        add(recipe, USINGS_FILE, &usings);
        // A program from before implicit usings may have another `Timer` in sight.
        recipe.retry_without = Some((AMBIGUOUS_NAME, USINGS_FILE));
        Ok(())
    }
}

/// Mono's compiler stops at C# 7. A program that today's grammar reads may well be right, unless
/// its first error is one that no later version would lift.
fn may_be_too_new_for_mcs(printed: &str, files: &Files, language: &Language) -> bool {
    let program = Program::read(files, language);
    let is_new_syntax = |number| matches!(number, 106 | 116 | 131 | 155 | 501 | 531 | 584 | 589 | 1000..5000 | 8000..);
    !program.0.iter().any(|(_, syntax)| syntax.has_errors)
        && (errors(printed, "CS").first())
            .is_none_or(|&error| is_new_syntax(error.0) || may_lack_library(error))
}

/// Whether an error may name a type, member or overload that a later library has.
fn may_lack_library((number, text): (u32, &str)) -> bool {
    let name = text.split(['`', '\'']).nth(1).unwrap_or_default();
    match number {
        103 | 246 => name.starts_with(char::is_uppercase) || name == "record",
        117 | 234 | 518 | 656 | 1061 | 1501 | 1502 | 1503 | 1929 | 1935 => true,
        _ => false,
    }
}
