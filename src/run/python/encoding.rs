//! Names the encodings that Python refuses, since its own messages for them baffle beginners.

/// Why Python would not read this file, with the fix.
pub fn fault(path: &str, source: &[u8]) -> Option<String> {
    let fix = "Save it as UTF-8 (in most editors: Save As, then Encoding).";
    let half_is_nul = source.iter().filter(|&&byte| byte == 0).count() * 3 > source.len();
    if source.starts_with(b"\xff\xfe") || source.starts_with(b"\xfe\xff") || half_is_nul {
        return Some(format!(
            "{path} is saved as UTF-16, which Python cannot read. {fix}"
        ));
    }
    let valid_length = std::str::from_utf8(source).err()?.valid_up_to();
    if source.starts_with(b"\xef\xbb\xbf") || declares_encoding(source) {
        return None;
    }
    let line = source[..valid_length].split(|&byte| byte == b'\n').count();
    Some(format!(
        "{path} is not saved as UTF-8: line {line} has a letter in another encoding, such as \
         Latin-1, which Python cannot read. {fix}"
    ))
}

/// PEP 263: a comment on one of the first two lines.
fn declares_encoding(source: &[u8]) -> bool {
    source.split(|&byte| byte == b'\n').take(2).any(|line| {
        let line = String::from_utf8_lossy(line);
        line.trim_start().starts_with('#') && (line.contains("coding:") || line.contains("coding="))
    })
}
