//! Graphviz output.

use std::fmt::Write;

use super::EventGraph;

impl EventGraph<'_> {
    /// The graph in Graphviz's DOT language, drawn as in the paper: predicates in boxes, arguments in rounded ones.
    pub fn to_dot(&self) -> String {
        let quoted =
            |word: &str| format!("\"{}\"", word.replace('\\', "\\\\").replace('"', "\\\""));
        let mut dot = String::from("digraph events {\n  node [shape=box];\n");
        for node in &self.nodes {
            let style = if self.predicates.contains(node) {
                "bold"
            } else {
                "rounded"
            };
            let _ = writeln!(dot, "  {} [style={style}];", quoted(node));
        }
        for (from, to, role) in self.edges.keys() {
            let _ = writeln!(
                dot,
                "  {} -> {} [label={}];",
                quoted(from),
                quoted(to),
                role.name()
            );
        }
        dot + "}\n"
    }
}
