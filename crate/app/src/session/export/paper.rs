//! What every kind of worksheet has.

use gridstep_core::text::escape_markup;

pub const BLANK: &str = "______________________________";

/// Begins a page.
pub fn heading(title: &str, is_key: bool) -> String {
    let name = if is_key { "<b>Answer key</b>".into() } else { format!("Name {BLANK}") };
    format!("<section><h1><span>{name}</span>{}</h1>", escape_markup(title))
}
