//! Places in a catalog's files.

/// The place need not exist: a fault there is shown at the nearest key that does.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct At {
    pub file: usize,
    pub pointer: String,
    pub on_key: bool,
}

impl At {
    pub fn key(&self, key: &str) -> At {
        self.below(&format!("/{}", key.replace('~', "~0").replace('/', "~1")))
    }

    pub fn index(&self, index: usize) -> At {
        self.below(&format!("/{index}"))
    }

    pub fn below(&self, pointer: &str) -> At {
        At { file: self.file, pointer: format!("{}{pointer}", self.pointer), on_key: false }
    }

    /// The key here, rather than its value.
    pub fn name(&self) -> At {
        At { on_key: true, ..self.clone() }
    }

    pub fn contains(&self, other: &At) -> bool {
        let rest = other.pointer.strip_prefix(&self.pointer);
        self.file == other.file && rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
    }
}
