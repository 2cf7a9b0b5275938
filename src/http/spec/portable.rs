//! The same API as OpenAPI 3.0.3 with JSON bodies only, for tools that can read nothing newer.
//!
//! It also leaves out what cloud gateways cannot import: examples in schemas, `nullable`, and
//! shared responses.

use utoipa::openapi::OpenApi;
use yaml_serde::{Mapping, Value};

pub fn to_yaml(spec: &OpenApi) -> Result<String, yaml_serde::Error> {
    let mut document = yaml_serde::to_value(spec)?;
    let responses =
        document["components"].as_mapping_mut().and_then(|it| it.shift_remove("responses"));
    downgrade(&mut document, &responses.unwrap_or_default());
    document["openapi"] = "3.0.3".into();
    yaml_serde::to_string(&document)
}

fn downgrade(value: &mut Value, responses: &Value) {
    if let Some(name) =
        value["$ref"].as_str().and_then(|it| it.strip_prefix("#/components/responses/"))
    {
        *value = responses[name].clone();
    }
    match value {
        Value::Sequence(items) => items.iter_mut().for_each(|item| downgrade(item, responses)),
        Value::Mapping(object) => {
            downgrade_keywords(object);
            object.values_mut().for_each(|member| downgrade(member, responses));
        }
        _ => {}
    }
}

fn downgrade_keywords(object: &mut Mapping) {
    if object.contains_key("application/json") {
        object.retain(|media_type, _| media_type == "application/json");
    }
    // Without `nullable`, only a schema with no type allows null.
    if object.get("type").is_some_and(Value::is_sequence) {
        object.retain(|keyword, _| keyword == "description");
    }
    object.retain(|keyword, _| keyword != "examples" && keyword != "contentMediaType");
    // A reference has no other keywords in version 3.0.
    if object.contains_key("$ref") {
        object.retain(|keyword, _| keyword == "$ref");
    }
}
