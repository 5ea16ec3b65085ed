//! Lays an entry's files where its author's IDE would have them when it runs.

use crate::files::{Files, is_free};
use crate::kind::sliding::window::picture::Format;
use crate::run::Program;

/// Java's IDEs put what these folders hold on the class path.
const SOURCE_ROOTS: [&str; 5] = ["src", "java", "resources", "res", "bin"];
/// No program opens these, and a class that was compiled at home must not pass for a new one.
const CODE: &str = "java class jar cs vb resx csproj vbproj sln exe dll pdb config c cpp h o";

/// Adds to `files`, which are laid over the program's own, and gives its build the resources.
pub fn lay_out(program: &Program, files: &mut Files) -> Program {
    let mut all = program.files().clone();
    all.extend(files.clone());
    all.retain(|path, _| {
        let extension = path.rsplit('.').next().unwrap_or_default();
        !CODE.split(' ').any(|code| code == extension)
    });
    // To Windows, `i + ".jpg"` finds `1.JPG`.
    let in_lower_case = |path: &str| {
        let (stem, extension) = Format::of_name(path).and(path.rsplit_once('.'))?;
        Some(vec![format!("{stem}.{}", extension.to_lowercase())])
    };
    let mut add = |all: &mut Files, places: &dyn Fn(&str) -> Vec<String>, is_in_folder| {
        for (path, bytes) in all.clone() {
            for place in places(&path) {
                if is_free(all, &place) && is_free(program.files(), &place) {
                    files.extend(bool::then(is_in_folder, || (place.clone(), bytes.clone())));
                    all.insert(place, bytes.clone());
                }
            }
        }
    };
    add(
        &mut all,
        &|path| in_lower_case(path).unwrap_or_default(),
        true,
    );
    if program.is_compiled() {
        // Visual Studio runs a program from its build's folder.
        let is_build =
            |folder: &str| ["Debug", "Release"].contains(&folder) || folder.ends_with("-windows");
        add(&mut all, &|path| below(path, is_build), true);
        add(
            &mut all,
            &|path| below(path, |folder| SOURCE_ROOTS.contains(&folder)),
            false,
        );
        return program.with_resources(&all);
    }
    program.clone()
}

/// The rest of `path` after each folder that `is_root` accepts.
fn below(path: &str, is_root: impl Fn(&str) -> bool) -> Vec<String> {
    let parts: Vec<_> = path.split('/').collect();
    let starts = (1..parts.len()).filter(|&at| is_root(parts[at - 1]) && !parts[at].is_empty());
    starts.map(|at| parts[at..].join("/")).collect()
}
