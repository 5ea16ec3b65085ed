//! Guesses what a misspelt name was meant to be.

const LEAST_LIKENESS: f64 = 0.8;
/// Comparing takes time in the product of the lengths, and a student's program may supply names.
const LONGEST: usize = 200;

/// The most similar of `known`, if any is similar enough. Case does not count.
pub fn closest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name = name.to_lowercase();
    let comparable = known
        .into_iter()
        .filter(|other| other.len().max(name.len()) <= LONGEST);
    let scored =
        comparable.map(|other| (strsim::jaro_winkler(&name, &other.to_lowercase()), other));
    let (likeness, best) = scored.max_by(|a, b| a.0.total_cmp(&b.0))?;
    (likeness > LEAST_LIKENESS).then_some(best)
}
