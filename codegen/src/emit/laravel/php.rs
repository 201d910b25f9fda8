//! PHP as text, laid out as PSR-12 asks. The catalog's words reach a file only through `string` and `doc`.

use std::collections::BTreeSet;

use super::FOLDER;
use crate::emit::Artifact;
use crate::model::Catalog;

const HEADER: &str =
    "<?php\n\n// Generated from the catalog by `cargo xtask gen`. Do not edit.\n\ndeclare(strict_types=1);\n\n";

/// One generated file and the names that it imports.
pub struct File<'a> {
    package: &'a str,
    /// Below the namespace `Generated`, such as `Inputs\BookList`.
    name: String,
    imports: BTreeSet<String>,
}

impl<'a> File<'a> {
    pub fn new(catalog: &'a Catalog, name: impl Into<String>) -> Self {
        File { package: &catalog.php_namespace, name: name.into(), imports: BTreeSet::new() }
    }

    /// Imports a name from the package's namespace, and returns its last part.
    pub fn import(&mut self, name: &str) -> String {
        self.import_outside(&format!("{}\\{name}", self.package))
    }

    pub fn import_outside(&mut self, name: &str) -> String {
        self.imports.insert(name.to_owned());
        last_part(name).to_owned()
    }

    pub fn script(self, lines: &[String]) -> Artifact {
        self.finish("", &lines.join("\n"))
    }

    /// A class, an interface or a trait.
    pub fn declare(self, about: &[&str], heading: &str, members: &[String]) -> Artifact {
        let full_name = format!("{}\\Generated\\{}", self.package, self.name);
        let (namespace, _) = full_name.rsplit_once('\\').unwrap_or_default();
        let body = format!("{}{heading}\n{}", doc(about), block(&members.join("\n\n")));
        self.finish(&format!("namespace {namespace};\n\n"), &body)
    }

    fn finish(&self, namespace: &str, body: &str) -> Artifact {
        let imports: String = self.imports.iter().map(|name| format!("use {name};\n")).collect();
        let gap = if imports.is_empty() { "" } else { "\n" };
        let path = format!("{FOLDER}/{}.php", self.name.replace('\\', "/"));
        Artifact::new(path, format!("{HEADER}{namespace}{imports}{gap}{body}\n"))
    }
}

pub fn last_part(name: &str) -> &str {
    name.rsplit('\\').next().unwrap_or(name)
}

/// A literal that stays on one line, so that indenting the code around it cannot change it.
pub fn string(text: &str) -> String {
    format!("'{}'", text.replace('\\', r"\\").replace('\'', r"\'").replace('\n', r#"' . "\n" . '"#))
}

pub fn strings(texts: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    format!("[{}]", texts.into_iter().map(|text| string(text.as_ref())).collect::<Vec<_>>().join(", "))
}

/// An array with each item on a line of its own.
pub fn tall_array(items: &[String]) -> String {
    format!("[\n{}]", indent(&items.iter().map(|item| format!("{item},\n")).collect::<String>()))
}

/// A doc comment, ending in a newline; nothing if there are no paragraphs.
pub fn doc(paragraphs: &[&str]) -> String {
    let text = paragraphs.join("\n").replace("*/", r"*\/");
    match text.trim().lines().collect::<Vec<_>>()[..] {
        [] => String::new(),
        [line] => format!("/** {line} */\n"),
        ref lines => {
            let starred = lines.iter().map(|line| format!(" * {line}").trim_end().to_owned());
            format!("/**\n{}\n */\n", starred.collect::<Vec<_>>().join("\n"))
        }
    }
}

pub fn block(body: &str) -> String {
    if body.is_empty() { "{\n}".to_owned() } else { format!("{{\n{}\n}}", indent(body)) }
}

pub fn indent(text: &str) -> String {
    text.split_inclusive('\n').map(|line| if line == "\n" { line.to_owned() } else { format!("    {line}") }).collect()
}
