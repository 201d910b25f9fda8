//! Parses YAML, and so JSON, into a tree that remembers where each key and value was written.

use std::collections::HashMap;
use std::ops::Range;

use indexmap::IndexMap;
use serde_json::{Number, Value};
use serde_saphyr::granit_parser::{Event, Parser, ScalarStyle, ScanError, Span, StrInput};

use crate::fault::Code;

const MAX_DEPTH: usize = 64;
/// Aliases can make a small file stand for a huge tree.
const MAX_NODES: usize = 50_000;

#[derive(Clone, Debug)]
pub struct Node {
    pub span: Range<usize>,
    pub content: Content,
}

#[derive(Clone, Debug)]
pub enum Content {
    Scalar(Value),
    List(Vec<Node>),
    Map(IndexMap<String, Entry>),
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub key_span: Range<usize>,
    pub value: Node,
}

#[derive(Debug)]
pub struct Flaw {
    pub span: Range<usize>,
    pub code: Code,
    pub message: String,
    pub help: &'static str,
}

impl Node {
    pub fn to_value(&self) -> Value {
        match &self.content {
            Content::Scalar(value) => value.clone(),
            Content::List(items) => items.iter().map(Node::to_value).collect(),
            Content::Map(entries) => entries.iter().map(|(key, entry)| (key.clone(), entry.value.to_value())).collect(),
        }
    }

    /// The node at a JSON pointer, if there is one, and the span of the last key or item on the way there.
    pub fn follow(&self, pointer: &str) -> (Option<&Node>, Range<usize>) {
        let (mut node, mut label) = (self, self.span.clone());
        for step in pointer.split('/').skip(1) {
            let child = match &node.content {
                Content::Map(entries) => entries
                    .get(&step.replace("~1", "/").replace("~0", "~"))
                    .map(|entry| (&entry.value, &entry.key_span)),
                Content::List(items) => {
                    step.parse().ok().and_then(|index: usize| items.get(index)).map(|item| (item, &item.span))
                }
                Content::Scalar(_) => None,
            };
            let Some((child, child_label)) = child else { return (None, label) };
            (node, label) = (child, child_label.clone());
        }
        (Some(node), label)
    }

    /// What to underline for the value at a JSON pointer.
    pub fn locate(&self, pointer: &str, on_key: bool) -> Range<usize> {
        match self.follow(pointer) {
            (Some(node), label) if !on_key => node.underline(label),
            (_, label) => label,
        }
    }

    /// A scalar's own span. Anything else is better shown by the key that it stands under.
    pub fn underline(&self, label: Range<usize>) -> Range<usize> {
        match &self.content {
            Content::Scalar(value) if !value.is_null() => self.span.clone(),
            _ => label,
        }
    }

    /// The number of nodes, and of levels.
    fn measure(&self) -> (usize, usize) {
        let add = |(nodes, depth): (usize, usize), child: &Node| {
            let (child_nodes, child_depth) = child.measure();
            (nodes + child_nodes, depth.max(child_depth + 1))
        };
        match &self.content {
            Content::Scalar(_) => (1, 1),
            Content::List(items) => items.iter().fold((1, 1), add),
            Content::Map(entries) => entries.values().map(|entry| &entry.value).fold((1, 1), add),
        }
    }
}

/// The tree, unless the syntax is broken, and every flaw met on the way.
pub fn parse(text: &str) -> (Option<Node>, Vec<Flaw>) {
    let mut reader = Reader { parser: Parser::new_from_str(text), anchors: HashMap::new(), nodes: 0, flaws: vec![] };
    let root = reader.document().map_err(|flaw| reader.flaws.push(flaw)).ok();
    (root, reader.flaws)
}

struct Reader<'a> {
    parser: Parser<'a, StrInput<'a>>,
    anchors: HashMap<usize, Node>,
    nodes: usize,
    flaws: Vec<Flaw>,
}

impl Reader<'_> {
    fn document(&mut self) -> Result<Node, Flaw> {
        let root = self.node(0)?.unwrap_or(Node { span: 0..0, content: Content::Map(IndexMap::new()) });
        match self.node(0)? {
            Some(second) if !matches!(second.content, Content::Scalar(Value::Null)) => {
                Err(syntax(second.span, "a second document begins here", "keep one document in a file"))
            }
            _ => Ok(root),
        }
    }

    /// The next node, or none at the end of the enclosing list, map or file.
    fn node(&mut self, depth: usize) -> Result<Option<Node>, Flaw> {
        loop {
            let Some((event, span)) = self.parser.next().transpose().map_err(scan_flaw)? else { return Ok(None) };
            let span = bytes(span);
            if event.tag().is_some() {
                return Err(syntax(span, "YAML tags are not read", "remove the tag; quote text that begins with `!`"));
            }
            let anchor = event.anchor_id();
            let content = match event {
                Event::SequenceEnd { .. } | Event::MappingEnd { .. } => return Ok(None),
                Event::Alias { anchor_id, .. } => return self.alias(anchor_id, span, depth).map(Some),
                Event::Scalar { value, style: ScalarStyle::Plain { .. }, .. } => Content::Scalar(plain_scalar(&value)),
                Event::Scalar { value, .. } => Content::Scalar(value.into_owned().into()),
                Event::SequenceStart { .. } => self.list(&span, depth + 1)?,
                Event::MappingStart { .. } => self.map(&span, depth + 1)?,
                _ => continue,
            };
            self.spend(1, depth, &span)?;
            let node = Node { span, content };
            if let Some(anchor) = anchor {
                self.anchors.insert(anchor, node.clone());
            }
            return Ok(Some(node));
        }
    }

    fn list(&mut self, span: &Range<usize>, depth: usize) -> Result<Content, Flaw> {
        self.spend(0, depth, span)?;
        let mut items = vec![];
        while let Some(item) = self.node(depth)? {
            items.push(item);
        }
        Ok(Content::List(items))
    }

    fn map(&mut self, span: &Range<usize>, depth: usize) -> Result<Content, Flaw> {
        self.spend(0, depth, span)?;
        let mut entries = IndexMap::new();
        while let Some(key) = self.node(depth)? {
            let name = match key.content {
                Content::Scalar(Value::String(name)) => name,
                Content::Scalar(other) => other.to_string(),
                _ => return Err(syntax(key.span, "a key must be a word", "quote text that holds `{`, `[` or `: `")),
            };
            let Some(value) = self.node(depth)? else { break };
            if entries.contains_key(&name) {
                let (message, help) = (format!("`{name}` is given twice"), "remove one of the two, or merge them");
                self.flaws.push(Flaw { span: key.span, code: Code::DuplicateKey, message, help });
            } else {
                entries.insert(name, Entry { key_span: key.span, value });
            }
        }
        Ok(Content::Map(entries))
    }

    fn alias(&mut self, anchor: usize, span: Range<usize>, depth: usize) -> Result<Node, Flaw> {
        let Some(node) = self.anchors.get(&anchor).cloned() else {
            return Err(syntax(span, "this alias is inside the value that it names", "a value cannot hold itself"));
        };
        let (nodes, levels) = node.measure();
        self.spend(nodes, depth + levels, &span)?;
        Ok(node)
    }

    fn spend(&mut self, nodes: usize, depth: usize, span: &Range<usize>) -> Result<(), Flaw> {
        self.nodes += nodes;
        if self.nodes <= MAX_NODES && depth <= MAX_DEPTH {
            return Ok(());
        }
        let message = format!("a file holds at most {MAX_NODES} values, in at most {MAX_DEPTH} levels");
        Err(Flaw { span: span.clone(), code: Code::TooLarge, message, help: "flatten or shorten it" })
    }
}

/// YAML 1.2's core schema with JSON's numbers, so `no`, `09:00` and `007` stay text.
fn plain_scalar(text: &str) -> Value {
    match text {
        "" | "~" | "null" | "Null" | "NULL" => Value::Null,
        "true" | "True" | "TRUE" => true.into(),
        "false" | "False" | "FALSE" => false.into(),
        _ => text.parse::<Number>().map_or_else(|_| text.into(), Value::Number),
    }
}

fn bytes(span: Span) -> Range<usize> {
    span.byte_range().unwrap_or_default()
}

fn syntax(span: Range<usize>, message: &str, help: &'static str) -> Flaw {
    Flaw { span, code: Code::Syntax, message: message.to_owned(), help }
}

fn scan_flaw(error: ScanError) -> Flaw {
    let help = "indent with spaces, close every bracket and quote, quote text that has `: `, and comment with `#`";
    syntax(bytes(Span::empty(*error.marker())), &error.info(), help)
}
