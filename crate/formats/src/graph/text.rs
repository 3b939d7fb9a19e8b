//! What the writers of graphs share.

use gridstep_core::graph::Graph;
use std::fmt::{Arguments, Write};

/// A file in the making, and each node's name as that file spells it.
pub struct Text {
    pub text: String,
    pub names: Vec<String>,
}

impl Text {
    pub fn new(graph: &Graph, spell: fn(&str) -> String) -> Self {
        let names = graph.parts().names.iter().map(|name| spell(name)).collect();
        Self { text: String::new(), names }
    }

    pub fn line(&mut self, line: Arguments) {
        let _ = writeln!(self.text, "{line}");
    }

    /// `count` items between brackets, one on a line.
    pub fn block(&mut self, open: &str, count: usize, item: &dyn Fn(usize) -> String, close: &str) {
        self.line(format_args!("{open}"));
        for at in 0..count {
            self.line(format_args!("    {}{}", item(at), if at + 1 < count { "," } else { "" }));
        }
        self.line(format_args!("{close}"));
    }
}

/// A string of JSON, Python and DOT alike, since no name holds a control character.
pub fn quoted(name: &str) -> String {
    format!("\"{}\"", name.replace('\\', "\\\\").replace('"', "\\\""))
}
