//! What a report shows to explain a failure. Texts are cut to size but not escaped.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Evidence {
    /// The lines before the first difference, in transcript notation.
    Dialogue {
        text: String,
        omitted_lines: usize,
    },
    /// The first line or value that differs. `None` stands for "nothing more".
    Difference {
        expected: Option<String>,
        actual: Option<String>,
    },
    /// A call, an input, an error stream or a compiler's messages.
    Text {
        label: String,
        text: String,
    },
    /// A sliding board, with 0 for the gap.
    Board {
        label: String,
        rows: Vec<Vec<u32>>,
    },
    Screenshot {
        label: String,
        png_base64: String,
    },
}
