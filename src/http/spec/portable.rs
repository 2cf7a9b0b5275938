//! The same API as OpenAPI 3.0.3 with JSON bodies only, for tools that can read nothing newer.

use utoipa::openapi::OpenApi;
use yaml_serde::{Mapping, Value};

pub fn to_yaml(spec: &OpenApi) -> Result<String, yaml_serde::Error> {
    let mut document = yaml_serde::to_value(spec)?;
    downgrade(&mut document);
    document["openapi"] = "3.0.3".into();
    yaml_serde::to_string(&document)
}

fn downgrade(value: &mut Value) {
    match value {
        Value::Sequence(items) => items.iter_mut().for_each(downgrade),
        Value::Mapping(object) => {
            downgrade_keywords(object);
            object.values_mut().for_each(downgrade);
        }
        _ => {}
    }
}

fn downgrade_keywords(object: &mut Mapping) {
    if object.contains_key("application/json") {
        object.retain(|media_type, _| media_type == "application/json");
    }
    // Version 3.0 writes `type: [string, null]` as one type and a flag.
    if let Some(Value::Sequence(types)) = object.get("type").cloned() {
        object.extend(types.into_iter().map(|name| {
            if name == "null" { ("nullable".into(), true.into()) } else { ("type".into(), name) }
        }));
    }
    // A schema has one example in version 3.0, and a reference has no other keywords.
    if let Some(example) = object.get("examples").and_then(|examples| examples.get(0)).cloned() {
        object.shift_remove("examples");
        object.insert("example".into(), example);
    }
    if object.contains_key("$ref") {
        object.retain(|keyword, _| keyword == "$ref");
    }
}
