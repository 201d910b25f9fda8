//! Walks one value of an answer beside its schema.

use std::fmt;
use std::sync::LazyLock;

use serde::de::{DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::output::Output;
use super::{Key, left_out};
use crate::contract::Fault;
use crate::schema::is_credential;
use crate::schema::path::Path;
use crate::schema::shape::{Shape, ValueKind};

/// Copies one value to the output.
pub struct Node<'a, 'z> {
    pub shape: &'a Shape,
    pub path: &'a Path<'a>,
    pub output: &'a mut Output<'z>,
}

/// The shape of everything inside free-form JSON.
static ANY: LazyLock<Shape> = LazyLock::new(Shape::default);

fn is_field_of_data(path: &Path) -> bool {
    matches!(path, Path::Key(Path::Key(Path::Root, _), _))
}

impl<'z> Node<'_, 'z> {
    fn child<'b>(&'b mut self, shape: &'b Shape, path: &'b Path<'b>) -> Node<'b, 'z> {
        Node { shape, path, output: self.output }
    }

    fn hidden_fields(&self) -> u64 {
        match self.output.hidden_fields {
            0 => 0,
            bits if matches!(self.path, Path::Index(list, _) if is_field_of_data(list)) => bits,
            _ => 0,
        }
    }

    /// `next` copies one item and says whether there was one.
    fn list<E>(mut self, mut next: impl FnMut(Node) -> Result<bool, E>) -> Result<(), E> {
        let item = self.shape.items.as_deref().unwrap_or(&ANY);
        let is_top_level = is_field_of_data(self.path);
        let id_field = if is_top_level { left_out::id_field(item) } else { None };
        self.output.put("[");
        let mut count = 0;
        while let (path, start) = (Path::Index(self.path, count), self.output.mark())
            && next(self.child(item, &path))?
        {
            if !id_field.is_some_and(|id_field| self.output.leave_out_if_faulty(start, id_field, &path)) {
                self.output.put(",");
            }
            count += 1;
        }
        self.output.close(']');
        if is_top_level {
            self.output.rows += count;
        }
        Ok(())
    }

    fn free_object<'de, A: MapAccess<'de>>(mut self, mut map: A) -> Result<(), A::Error> {
        self.output.put("{");
        while let Some(key) = map.next_key::<Key>()? {
            if is_credential(&key.0) {
                map.next_value::<IgnoredAny>()?;
                continue;
            }
            self.output.put_key(&key);
            let path = Path::Key(self.path, "*");
            map.next_value_seed(self.child(&ANY, &path))?;
            self.output.put(",");
        }
        self.output.close('}');
        Ok(())
    }

    fn object<'de, A: MapAccess<'de>>(mut self, mut map: A) -> Result<(), A::Error> {
        let (shape, hidden) = (self.shape, self.hidden_fields());
        let mut seen = 0_u64;
        self.output.put("{");
        while let Some(key) = map.next_key::<Key>()? {
            let Some((position, field)) = shape.property(&key.0).filter(|(position, _)| seen & 1 << position == 0)
            else {
                map.next_value::<IgnoredAny>()?;
                continue;
            };
            let start = self.output.json.len();
            self.output.put_key(&key);
            let path = Path::Key(self.path, &key.0);
            seen |= u64::from(map.next_value_seed(Present(self.child(field, &path)))?) << position;
            if seen & !hidden & 1 << position != 0 {
                self.output.put(",");
            } else {
                self.output.json.truncate(start);
            }
        }
        self.finish_object(seen);
        Ok(())
    }

    fn finish_object(&mut self, seen: u64) {
        let shape = self.shape;
        if shape.required_bits & !seen != 0 {
            for (position, (name, field)) in shape.properties.iter().enumerate() {
                if shape.requires(position) && seen & 1 << position == 0 {
                    if !field.is_nullable() {
                        self.output.findings.fault(Fault::new(
                            Path::Key(self.path, name),
                            "値がありません。",
                            "Missing.",
                        ));
                    }
                    if self.hidden_fields() & 1 << position == 0 {
                        self.output.put_text(name);
                        self.output.put(":null,");
                    }
                }
            }
        }
        self.output.close('}');
    }
}

impl<'de> DeserializeSeed<'de> for Node<'_, '_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Node<'_, '_> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("JSON")
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        self.or_mismatch(|node| node.shape.is_nullable().then(|| node.output.put("null")))
    }

    fn visit_bool<E>(self, value: bool) -> Result<(), E> {
        let fits = matches!(self.shape.kind(), ValueKind::Boolean | ValueKind::Any);
        self.or_mismatch(|node| fits.then(|| node.output.put(if value { "true" } else { "false" })))
    }

    fn visit_i64<E>(self, number: i64) -> Result<(), E> {
        self.or_mismatch(|node| node.integer(number))
    }

    fn visit_u64<E>(self, number: u64) -> Result<(), E> {
        self.or_mismatch(|node| match i64::try_from(number) {
            Ok(number) => node.integer(number),
            Err(_) => node.text(&number.to_string()),
        })
    }

    fn visit_f64<E>(self, number: f64) -> Result<(), E> {
        self.or_mismatch(|node| node.float(number))
    }

    fn visit_borrowed_str<E: Error>(self, text: &'de str) -> Result<(), E> {
        if !self.shape.takes_any_text() {
            return self.visit_str(text);
        }
        self.output.put_plain(text);
        Ok(())
    }

    fn visit_str<E>(self, text: &str) -> Result<(), E> {
        self.or_mismatch(|node| node.text(text))
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<(), A::Error> {
        if matches!(self.shape.kind(), ValueKind::Array | ValueKind::Any) {
            return self.list(|item| Ok(items.next_element_seed(item)?.is_some()));
        }
        let is_empty = items.next_element::<IgnoredAny>()?.is_none();
        match self.shape.kind() {
            // PHP writes an empty object as `[]`.
            ValueKind::Object if is_empty && self.shape.is_nullable() && self.shape.required_bits != 0 => {
                self.output.put("null")
            }
            ValueKind::Object if is_empty => {
                self.output.put("{");
                self.finish_object(0);
            }
            _ => self.mismatch(),
        }
        if !is_empty {
            IgnoredAny.visit_seq(items)?;
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<(), A::Error> {
        match self.shape.kind() {
            ValueKind::Object if !self.shape.opaque => self.object(map),
            ValueKind::Object | ValueKind::Any => self.free_object(map),
            // PHP writes a filtered list as an object with numeric keys.
            ValueKind::Array => self.list(|mut item| match map.next_key::<Key>()? {
                Some(Key(key)) if key.parse::<u64>().is_ok() => map.next_value_seed(item).map(|()| true),
                Some(_) => {
                    // This is no list at all, so its members are not rows to leave out.
                    item.output.is_lenient &= !matches!(item.path, Path::Index(list, _) if is_field_of_data(list));
                    item.mismatch();
                    map.next_value::<IgnoredAny>().map(|_| true)
                }
                None => Ok(false),
            }),
            _ => {
                self.mismatch();
                IgnoredAny.visit_map(map).map(drop)
            }
        }
    }
}

/// Copies a field and says whether it had a value. A null where the schema has none counts as leaving the field out.
struct Present<'a, 'z>(Node<'a, 'z>);

impl<'de> DeserializeSeed<'de> for Present<'_, '_> {
    type Value = bool;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<bool, D::Error> {
        if self.0.shape.is_nullable() { self.visit_some(deserializer) } else { deserializer.deserialize_option(self) }
    }
}

impl<'de> Visitor<'de> for Present<'_, '_> {
    type Value = bool;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.expecting(out)
    }

    fn visit_none<E>(self) -> Result<bool, E> {
        Ok(false)
    }

    fn visit_some<D: Deserializer<'de>>(self, deserializer: D) -> Result<bool, D::Error> {
        deserializer.deserialize_any(self.0).map(|()| true)
    }
}
