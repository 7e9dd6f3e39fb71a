//! Modifiers that give each field one plain type, which is all that some client generators can read.

use std::collections::BTreeMap;

use serde_json::Value;
use utoipa::Modify;
use utoipa::openapi::schema::{ArrayItems, SchemaType};
use utoipa::openapi::{AllOf, Object, OpenApi, Ref, RefOr, Schema, Type};

pub(super) type Schemas = BTreeMap<String, RefOr<Schema>>;

pub(super) fn schemas_of(document: &mut OpenApi) -> &mut Schemas {
    &mut document.components.get_or_insert_default().schemas
}

/// Calls `change` on every schema within `schema`, innermost first, and last on `schema` itself.
fn visit(schema: &mut RefOr<Schema>, change: &impl Fn(&mut Schema)) {
    let RefOr::T(schema) = schema else { return };
    let children: Vec<&mut RefOr<Schema>> = match schema {
        Schema::Object(object) => object.properties.values_mut().collect(),
        Schema::OneOf(choice) => choice.items.iter_mut().collect(),
        Schema::AllOf(parts) => parts.items.iter_mut().collect(),
        Schema::Array(array) => match &mut array.items {
            ArrayItems::RefOrSchema(items) => vec![items],
            ArrayItems::False => Vec::new(),
        },
        _ => Vec::new(),
    };
    for child in children {
        visit(child, change);
    }
    change(schema);
}

/// Removes the two uses that utoipa makes of `allOf`: for a struct and those that serde flattens into it, and
/// for an inlined field and its description.
pub(super) struct MergeAllOf;

impl Modify for MergeAllOf {
    fn modify(&self, document: &mut OpenApi) {
        let schemas = schemas_of(document);
        let originals = schemas.clone();
        for schema in schemas.values_mut() {
            visit(schema, &|schema| {
                if let Schema::AllOf(parts) = schema {
                    *schema =
                        described_field(parts).unwrap_or_else(|| whole_struct(parts, &originals));
                }
            });
        }
    }
}

fn described_field(parts: &AllOf) -> Option<Schema> {
    let [RefOr::T(field), RefOr::T(Schema::Object(note))] = parts.items.as_slice() else {
        return None;
    };
    if !note.properties.is_empty() {
        return None;
    }
    let mut field = field.clone();
    match &mut field {
        Schema::Object(object) => object.description.clone_from(&note.description),
        Schema::Array(array) => array.description.clone_from(&note.description),
        Schema::OneOf(choice) => choice.description.clone_from(&note.description),
        _ => return None,
    }
    Some(field)
}

fn whole_struct(parts: &AllOf, schemas: &Schemas) -> Schema {
    let mut whole = Object::with_type(Type::Object);
    whole.description.clone_from(&parts.description);
    for part in &parts.items {
        add_fields(&mut whole, part, schemas);
    }
    Schema::Object(whole)
}

fn add_fields(whole: &mut Object, part: &RefOr<Schema>, schemas: &Schemas) {
    match part {
        RefOr::Ref(reference) => {
            let name = reference
                .ref_location
                .rsplit('/')
                .next()
                .unwrap_or_default();
            add_fields(whole, &schemas[name], schemas);
        }
        RefOr::T(Schema::AllOf(parts)) => {
            for part in &parts.items {
                add_fields(whole, part, schemas);
            }
        }
        RefOr::T(Schema::Object(object)) => {
            whole.required.extend(object.required.clone());
            whole.properties.extend(object.properties.clone());
        }
        RefOr::T(_) => unreachable!("only structs are flattened"),
    }
}

/// Writes an optional number or array as `type: [T, "null"]`, where utoipa gives a `oneOf` with null.
pub(super) struct PlainNullables;

impl Modify for PlainNullables {
    fn modify(&self, document: &mut OpenApi) {
        for schema in schemas_of(document).values_mut() {
            visit(schema, &|schema| {
                if let Some(plain) = plain_nullable(schema) {
                    *schema = plain;
                }
            });
        }
    }
}

fn plain_nullable(schema: &Schema) -> Option<Schema> {
    let Schema::OneOf(choice) = schema else {
        return None;
    };
    let [RefOr::T(one), RefOr::T(other)] = choice.items.as_slice() else {
        return None;
    };
    let is_null = |schema: &Schema| matches!(schema, Schema::Object(object) if object.schema_type == Type::Null.into());
    let mut plain = match (is_null(one), is_null(other)) {
        (true, false) => other.clone(),
        (false, true) => one.clone(),
        _ => return None,
    };
    let (schema_type, description) = match &mut plain {
        Schema::Object(object) => (&mut object.schema_type, &mut object.description),
        Schema::Array(array) => (&mut array.schema_type, &mut array.description),
        _ => return None,
    };
    let SchemaType::Type(only) = schema_type.clone() else {
        return None;
    };
    *schema_type = SchemaType::from_iter([only, Type::Null]);
    *description = description.take().or_else(|| choice.description.clone());
    Some(plain)
}

/// `None` if it belongs to routes that this host does not have.
fn enumeration<'a>(document: &'a mut OpenApi, name: &str) -> Option<&'a mut Object> {
    match schemas_of(document).get_mut(name)? {
        RefOr::T(Schema::Object(object)) => Some(object),
        _ => unreachable!("{name} is an enumeration"),
    }
}

/// Tells generators what to call the values of these enumerations.
pub(super) struct NameConstants(pub &'static [(&'static str, &'static [&'static str])]);

impl Modify for NameConstants {
    fn modify(&self, document: &mut OpenApi) {
        for &(name, constants) in self.0 {
            if let Some(object) = enumeration(document, name) {
                let extensions = object.extensions.get_or_insert_default();
                extensions.insert("x-enum-varnames".to_owned(), constants.into());
            }
        }
    }
}

/// Lists the known values of these enumerations without forbidding others, so that a new one breaks no client.
pub(super) struct OpenEnums(pub &'static [&'static str]);

impl Modify for OpenEnums {
    fn modify(&self, document: &mut OpenApi) {
        for &name in self.0 {
            if let Some(object) = enumeration(document, name) {
                open_enum(object);
            }
        }
    }
}

pub(super) fn open_enum(object: &mut Object) {
    let known = object.enum_values.take().unwrap_or_default();
    let names: Vec<String> = known
        .iter()
        .filter_map(Value::as_str)
        .map(|name| format!("`{name}`"))
        .collect();
    let description = object.description.take().unwrap_or_default();
    object.description = Some(format!(
        "{description} More may be added. So far: {}.",
        names.join(", ")
    ));
    object
        .extensions
        .get_or_insert_default()
        .insert("x-extensible-enum".to_owned(), known.into());
}

/// Drops the schemas that were only ever flattened or inlined. Unions stay, as they are for clients to cast to.
pub(super) struct DropUnused;

impl Modify for DropUnused {
    fn modify(&self, document: &mut OpenApi) {
        let text = document.to_json().expect("the document is plain data");
        schemas_of(document).retain(|name, schema| {
            let reference = format!("\"{}\"", Ref::from_schema_name(name).ref_location);
            text.contains(&reference) || matches!(schema, RefOr::T(Schema::OneOf(_)))
        });
    }
}
