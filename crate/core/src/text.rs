//! How numbers, counts and users' words are written.

/// A number to read at a glance: two decimals, or three significant digits below 1.
pub fn brief(value: f64) -> String {
    let mut decimals = 2;
    while value != 0.0 && value.abs() * power_of_ten(decimals) < 100.0 && decimals < 15 {
        decimals += 1;
    }
    exact(rounded(value, decimals))
}

/// A result, with the eight decimals that benchmarks publish. Below 1 it keeps eight digits.
pub fn precise(value: f64) -> String {
    exact(rounded(value, if value.abs() < 0.1 { 15 } else { 8 }))
}

/// The fewest digits that read back as `value`.
pub fn exact(value: f64) -> String {
    // Adding zero turns -0 into 0.
    (value + 0.0).to_string()
}

/// Reads a decimal number, but no word such as `inf` or `nan`. One too large to hold is infinite.
pub fn parse_number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|_| text.contains(|letter: char| letter.is_ascii_digit()))
}

/// `value` rounded to `decimals`, unless an `f64` holds no such digits anyway.
pub fn rounded(value: f64, decimals: i32) -> f64 {
    let scale = power_of_ten(decimals);
    if (value * scale).abs() < 9e15 { (value * scale).round() / scale } else { value }
}

/// Plain multiplication, since `powi` may round differently in native and wasm builds.
pub fn power_of_ten(exponent: i32) -> f64 {
    let power = (0..exponent.abs()).fold(1.0, |power, _| power * 10.0);
    if exponent < 0 { 1.0 / power } else { power }
}

/// "1 cell", "3 cells".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// The start of a text, short enough to quote in a message.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// Text that stays text inside an HTML or SVG element or attribute.
pub fn escape_markup(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for letter in text.chars() {
        match letter {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            '\n' | '\t' => escaped.push(letter),
            // XML has no way to write these.
            '\0'..='\x1f' | '\u{fffe}' | '\u{ffff}' => escaped.push(' '),
            _ => escaped.push(letter),
        }
    }
    escaped
}
