//! Takes out of an input schema what a model does not need to be told. The docs and the server keep all of it.

use serde_json::Value;

use crate::model::{Schema, Type};

pub fn shorten(root: &Schema, json: &mut Value) {
    part(root, json, "", false);
}

/// The items of a list go by the list's name.
fn part(schema: &Schema, json: &mut Value, name: &str, is_inside_brief: bool) {
    let Some(keywords) = json.as_object_mut() else { return };
    if is_inside_brief || schema.brief && schema.ty != Type::Object {
        keywords.shift_remove("description");
    }
    // A model copies ids from results, so it has no use for knowing that they start at 1.
    if name.ends_with("_id") || name.ends_with("_ids") {
        keywords.shift_remove("minimum");
    }
    for (name, field) in &schema.properties {
        part(field, &mut json["properties"][name], name, is_inside_brief || schema.brief);
        // The server reads an empty list as left out, so for most optional lists this bound says nothing.
        if field.min_items == Some(1) && !field.narrows && !schema.is_required(name) {
            json["properties"][name].as_object_mut().map(|keywords| keywords.shift_remove("minItems"));
        }
    }
    if let Some(items) = &schema.items {
        part(items, &mut json["items"], name, is_inside_brief);
    }
}
