//! The OpenAPI document: what utoipa derives from the routes, reshaped to suit client generators.

use serde_json::{Map, Value, json};
use utoipa::openapi::{ComponentsBuilder, HttpMethod, Paths};
use utoipa::{PartialSchema, ToSchema};

use super::error::Failure;

const SCHEMAS: &str = "#/components/schemas/";
const DESCRIPTION: &str = "A stateless referee and opponent for checkers, the magic train, RoboZZle and Datos \
    Party.\n\nBodies are JSON whatever their `Content-Type`. An optional field set to `null` is absent, and an \
    unknown key is refused unless its object says otherwise. Keywords are read in any letter case, and integers \
    also as strings. Squares are `[row, col]`, from 0 at the top left. Every failure is a `Failure`.";

/// The document of every operation, followed by the host's own paths.
pub fn document(host_paths: Paths) -> Value {
    let (mut paths, mut schemas) = (Paths::new(), Vec::new());
    for operation in super::operations() {
        let mut description = (operation.describe)(&mut schemas);
        description.tags = Some(vec![operation.tag.to_owned()]);
        let method = if operation.method == super::Method::Get { HttpMethod::Get } else { HttpMethod::Post };
        paths.add_path_operation(&operation.path, vec![method], description);
    }
    paths.merge(host_paths);
    let mut derived =
        json!({"paths": paths, "components": ComponentsBuilder::new().schemas_from_iter(schemas).build()});
    let mut schemas = into_object(derived["components"]["schemas"].take());
    let mut failure_parts = vec![(Failure::name().into_owned(), Failure::schema())];
    Failure::schemas(&mut failure_parts);
    schemas.extend(failure_parts.into_iter().map(|(name, schema)| (name, json!(schema))));

    let originals = schemas.clone();
    schemas.values_mut().for_each(|schema| simplify(schema, &originals));
    for name in originals.keys().filter(|&name| originals[name].get("oneOf").is_some()) {
        name_variants(name, &mut schemas);
    }
    open_enum(&mut schemas["Code"]);
    open_union("Event", &mut schemas);

    let mut paths = derived["paths"].take();
    add_failures(&mut paths);
    let everything = json!([paths, schemas]).to_string();
    schemas.retain(|name, _| everything.contains(&format!("\"{SCHEMAS}{name}\"")));
    schemas.sort_keys();
    json!({
        "openapi": "3.1.0",
        "info": {
            "title": "Tablero",
            "version": env!("CARGO_PKG_VERSION"),
            "description": DESCRIPTION,
            "license": {"name": env!("CARGO_PKG_LICENSE"), "identifier": env!("CARGO_PKG_LICENSE")},
        },
        "paths": paths,
        "components": {"schemas": schemas},
    })
}

fn into_object(value: Value) -> Map<String, Value> {
    if let Value::Object(object) = value { object } else { Map::new() }
}

fn items(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn reference(name: &str) -> Value {
    json!({"$ref": format!("{SCHEMAS}{name}")})
}

fn add_failures(paths: &mut Value) {
    let failure = |description: &str| json!({"description": description, "content": {"application/json": {"schema": reference("Failure")}}});
    let operations =
        paths.as_object_mut().into_iter().flat_map(Map::values_mut).filter_map(Value::as_object_mut);
    for (method, operation) in operations.flatten() {
        let responses = &mut operation["responses"];
        responses["200"]["description"] = json!("Success");
        if method == "post" {
            responses["400"] = failure("The body is not acceptable");
            responses["413"] = failure("The body is too large");
            responses["503"] = failure("The server is busy");
            responses["503"]["headers"] =
                json!({"Retry-After": {"description": "Seconds to wait", "schema": {"type": "integer"}}});
        }
        responses["default"] = failure("Any other failure");
    }
}

/// Gives each field one plain type: flattened structs are merged, and an optional value is not a union.
fn simplify(schema: &mut Value, schemas: &Map<String, Value>) {
    match schema {
        Value::Array(list) => list.iter_mut().for_each(|item| simplify(item, schemas)),
        Value::Object(object) => object.values_mut().for_each(|value| simplify(value, schemas)),
        _ => {}
    }
    let Some(object) = schema.as_object_mut() else { return };
    for part in items(&object.shift_remove("allOf").unwrap_or_default()) {
        let target = part["$ref"].as_str().and_then(|path| schemas.get(path.strip_prefix(SCHEMAS)?));
        let mut part = target.unwrap_or(part).clone();
        simplify(&mut part, schemas);
        let is_flattened = target.is_some();
        for (key, value) in
            into_object(part).into_iter().filter(|(key, _)| !is_flattened || key != "description")
        {
            match (object.get_mut(&key), value) {
                (Some(Value::Array(list)), Value::Array(more)) => list.extend(more),
                (Some(Value::Object(fields)), Value::Object(more)) => fields.extend(more),
                (Some(_), _) => {}
                (None, value) => drop(object.insert(key, value)),
            }
        }
    }
    let null = json!({"type": "null"});
    if let Some([one, other]) = object.get("oneOf").and_then(Value::as_array).map(Vec::as_slice)
        && (*one == null || *other == null)
        && let Some(mut value) =
            Some(if *one == null { other } else { one }).filter(|value| value["type"].is_string()).cloned()
    {
        value["type"] = json!([value["type"], "null"]);
        object.shift_remove("oneOf");
        object.extend(into_object(value));
    }
}

/// Makes each variant of a tagged union a schema of its own, which generators need for a discriminator.
fn name_variants(union: &str, schemas: &mut Map<String, Value>) {
    let mut mapping = Map::new();
    let mut references = Vec::new();
    for variant in items(&schemas[union]["oneOf"].take()) {
        let tag = variant["properties"]["type"]["enum"][0].as_str().unwrap_or_default();
        let words = tag.split('_').map(|word| word[..1].to_uppercase() + &word[1..]);
        let name: String = words.chain([union.to_owned()]).collect();
        mapping.insert(tag.to_owned(), reference(&name)["$ref"].take());
        references.push(reference(&name));
        schemas.insert(name, variant.clone());
    }
    schemas[union]["oneOf"] = references.into();
    schemas[union]["discriminator"] = json!({"propertyName": "type", "mapping": mapping});
}

/// Lists the known values without forbidding others, so that a new one breaks no generated client.
fn open_enum(schema: &mut Value) {
    let mut object = into_object(schema.take());
    let known = object.shift_remove("enum").unwrap_or_default();
    *schema = object.into();
    let names: Vec<String> =
        items(&known).filter_map(Value::as_str).map(|name| format!("`{name}`")).collect();
    let description = schema["description"].as_str().unwrap_or_default();
    schema["description"] = json!(format!("{description} More may be added. So far: {}.", names.join(", ")));
    schema["x-extensible-enum"] = known;
}

/// Lets an object of any other `type` through, while those of a known one keep their schemas.
fn open_union(name: &str, schemas: &mut Map<String, Value>) {
    let known = schemas[name].take();
    let tags: Vec<String> = into_object(known["discriminator"]["mapping"].clone()).keys().cloned().collect();
    schemas[name] = json!({
        "description": "More types may be added. Skip one that you do not know.",
        "anyOf": [reference(&format!("Known{name}")), {"type": "object", "not": {"properties": {"type": {"enum": tags}}}}],
    });
    schemas.insert(format!("Known{name}"), known);
}
