//! Screenshots as files.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use super::escape::file_safe;
use crate::result::{CaseResult, Evidence};

/// The file name and the bytes of a case's evidence number `index`, if that is a screenshot.
pub fn file(case: &CaseResult, index: usize) -> Option<(String, Vec<u8>)> {
    let Evidence::Screenshot { png_base64, .. } = case.evidence.get(index)? else {
        return None;
    };
    Some((
        file_name(case, index),
        BASE64_STANDARD.decode(png_base64).ok()?,
    ))
}

pub fn file_name(case: &CaseResult, index: usize) -> String {
    format!("{}-{}.png", file_safe(&case.name), index + 1)
}

/// How much a page grows by holding the screenshots of these cases.
pub fn embedded_size(cases: &[CaseResult]) -> usize {
    let sizes = cases
        .iter()
        .flat_map(|case| &case.evidence)
        .map(|one| match one {
            Evidence::Screenshot { png_base64, .. } => png_base64.len(),
            _ => 0,
        });
    sizes.sum()
}
