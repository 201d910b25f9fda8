//! Places inside a JSON value, written `post.event.title` or `replies[2].reply`.

use std::fmt;

use serde_json::Value;

/// Lives on the stack of a walk, and costs nothing until a fault prints it.
#[derive(Clone, Copy)]
pub enum Path<'a> {
    Root,
    Key(&'a Path<'a>, &'a str),
    Index(&'a Path<'a>, usize),
}

impl Path<'_> {
    /// Only a plain true or false decides between a preview and a write, so this field gets no leniency.
    pub fn is_dry_run(&self) -> bool {
        matches!(self, Self::Key(Self::Root, "dry_run"))
    }

    /// This place, and each that holds it.
    pub fn ancestors(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |path| match path {
            Self::Root => None,
            Self::Key(parent, _) | Self::Index(parent, _) => Some(*parent),
        })
    }
}

impl fmt::Display for Path<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Root => Ok(()),
            Self::Key(Self::Root, key) => out.write_str(key),
            Self::Key(parent, key) => write!(out, "{parent}.{key}"),
            Self::Index(parent, index) => write!(out, "{parent}[{index}]"),
        }
    }
}

/// The value at a dotted path.
pub fn field<'a>(value: &'a Value, dotted: &str) -> Option<&'a Value> {
    dotted.split('.').try_fold(value, |value, name| value.get(name))
}

/// Every value at a path that may pass through lists, such as `replies[].review_id`. A list at the end gives its items.
pub fn values_at<'a>(value: &'a Value, path: &str) -> Vec<&'a Value> {
    path.split('.').fold(vec![value], |values, name| {
        let children = values.into_iter().filter_map(|value| value.get(name.trim_end_matches("[]")));
        children.flat_map(|child| child.as_array().map_or(std::slice::from_ref(child), Vec::as_slice)).collect()
    })
}

/// Writes the segments of a JSON pointer, or of a Laravel error key, in our form.
pub fn join<'a>(segments: impl Iterator<Item = &'a str>) -> String {
    segments.fold(String::new(), |path, segment| match segment.parse::<usize>() {
        Ok(index) => format!("{path}[{index}]"),
        Err(_) if path.is_empty() => segment.to_owned(),
        Err(_) => format!("{path}.{segment}"),
    })
}
