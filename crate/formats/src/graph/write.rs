//! Graphs as files that read back the same.

use super::ends::likely_ends;
use super::stored::graph_to_json;
use super::text::{Text, quoted};
use crate::{Format, Written};
use gridstep_core::graph::Graph;
use gridstep_core::space::NodeId;
use gridstep_core::text::exact;

/// `format` is one that suits a graph.
pub fn write(graph: &Graph, format: Format) -> Written {
    let text = match format {
        Format::Dot => dot(graph),
        Format::Edges => edge_list(graph),
        Format::Python => python(graph),
        _ => graph_to_json(graph),
    };
    let mut losses = Vec::new();
    if format == Format::Edges && graph.positions.is_some() {
        losses.push("This format holds no positions: the nodes will be laid out anew.".into());
    }
    let [start, goal] = likely_ends(&|name| graph.find(name));
    let gains_ends =
        (graph.start.is_none() && start.is_some()) || (graph.goals.is_empty() && goal.is_some());
    if format == Format::Dot && gains_ends {
        losses.push("A node named like a start or a goal will be read as one.".into());
    }
    Written { text, losses }
}

fn arrow(graph: &Graph) -> &'static str {
    if graph.parts().is_directed { "->" } else { "--" }
}

fn dot(graph: &Graph) -> String {
    let mut text = Text::new(graph, quoted);
    let names = std::mem::take(&mut text.names);
    let name = |node: NodeId| &names[node as usize];
    text.line(format_args!("{}graph {{", if graph.parts().is_directed { "di" } else { "" }));
    for (at, name) in names.iter().enumerate() {
        let h = graph.parts().heuristic.as_ref().map(|table| format!("h={}", exact(table[at])));
        // Graphviz's y goes up.
        let position = graph.positions.as_ref().map(|all| all[at]);
        let position = position.map(|(x, y)| format!("pos=\"{},{}\"", exact(x), exact(-y)));
        match h.into_iter().chain(position).collect::<Vec<_>>().join(", ").as_str() {
            "" => text.line(format_args!("  {name};")),
            attributes => text.line(format_args!("  {name} [{attributes}];")),
        }
    }
    for edge in &graph.parts().edges {
        let (from, to, cost) = (name(edge.from), name(edge.to), exact(edge.cost));
        text.line(format_args!("  {from} {} {to} [label={cost}];", arrow(graph)));
    }
    if let Some(start) = graph.start {
        text.line(format_args!("  {} [start=true, style=bold];", name(start)));
    }
    for &goal in &graph.goals {
        text.line(format_args!("  {} [goal=true, peripheries=2];", name(goal)));
    }
    text.text + "}\n"
}

fn edge_list(graph: &Graph) -> String {
    // A longer word could be one of the format's own, such as "start".
    let spell = |name: &str| match name.as_bytes() {
        [first, rest @ ..]
            if first.is_ascii_alphanumeric() && rest.iter().all(u8::is_ascii_digit) =>
        {
            name.into()
        }
        _ => quoted(name),
    };
    let mut text = Text::new(graph, spell);
    let names = std::mem::take(&mut text.names);
    let name = |node: NodeId| names[node as usize].as_str();
    let goals: Vec<&str> = graph.goals.iter().map(|&goal| name(goal)).collect();
    text.line(format_args!("directed: {}", graph.parts().is_directed));
    text.line(format_args!("start: {}", graph.start.map_or("none", name)));
    let goals = if goals.is_empty() { "none".into() } else { goals.join(", ") };
    text.line(format_args!("goals: {goals}"));
    // A lone number would be read as how many there are.
    let nodes = if names.len() == 1 { quoted(graph.name(0)) } else { names.join(", ") };
    text.line(format_args!("nodes: {nodes}\n\nedges:"));
    for edge in &graph.parts().edges {
        let (from, to, cost) = (name(edge.from), name(edge.to), exact(edge.cost));
        text.line(format_args!("{from} {} {to} {cost}", arrow(graph)));
    }
    if let Some(table) = &graph.parts().heuristic {
        text.line(format_args!("\nheuristic:"));
        names
            .iter()
            .zip(table)
            .for_each(|(name, &h)| text.line(format_args!("{name} {}", exact(h))));
    }
    text.text
}

fn python(graph: &Graph) -> String {
    let mut text = Text::new(graph, quoted);
    let names = std::mem::take(&mut text.names);
    let name = |node: NodeId| names[node as usize].as_str();
    let directed = if graph.parts().is_directed { "True" } else { "False" };
    text.line(format_args!("directed = {directed}"));
    // Lists, since a dict of dicts cannot hold two edges between the same nodes.
    let neighbors = |at: usize| {
        let hops = graph.hops(at as NodeId).iter();
        let hops: Vec<_> =
            hops.map(|it| format!("({}, {})", name(it.node), exact(it.cost))).collect();
        format!("{}: [{}]", names[at], hops.join(", "))
    };
    text.block("graph = {", names.len(), &neighbors, "}");
    if let Some(table) = &graph.parts().heuristic {
        let h = |h: f64| if h.is_finite() { exact(h) } else { "float(\"inf\")".into() };
        let entry = |at: usize| format!("{}: {}", names[at], h(table[at]));
        text.block("heuristic = {", names.len(), &entry, "}");
    }
    if let Some(all) = &graph.positions {
        // As in a plot, y goes up.
        let entry =
            |at: usize| format!("{}: ({}, {})", names[at], exact(all[at].0), exact(-all[at].1));
        text.block("positions = {", names.len(), &entry, "}");
    }
    let goals: Vec<&str> = graph.goals.iter().map(|&goal| name(goal)).collect();
    text.line(format_args!("start = {}", graph.start.map_or("None", name)));
    text.line(format_args!("goals = [{}]", goals.join(", ")));
    text.text
}
