//! Objects whose `type` says which other fields they have.

use serde_json::Value;
use utoipa::Modify;
use utoipa::openapi::schema::{Discriminator, SchemaType};
use utoipa::openapi::{Object, OneOf, OpenApi, Ref, RefOr, Schema, Type};

use super::schemas::{open_enum, schemas_of};

const TAG: &str = "type";

/// Describes each tagged enum twice, because the Kotlin, Swift and Dart generators cannot decode a `oneOf`.
///
/// `Event`, which replies refer to, becomes one object with the fields of every variant, all optional, and an
/// open `type`. `KnownEvent` is the exact union, of schemas such as `MovedEvent`.
pub(super) struct TaggedUnions;

impl Modify for TaggedUnions {
    fn modify(&self, document: &mut OpenApi) {
        let schemas = schemas_of(document);
        for (name, schema) in schemas.clone() {
            let RefOr::T(Schema::OneOf(union)) = schema else {
                continue;
            };
            let variants: Vec<(&str, &Object)> = union.items.iter().map(tagged).collect();

            let mut known = OneOf::new();
            let mut discriminator = Discriminator::new(TAG);
            for &(tag, variant) in &variants {
                let variant_name = format!("{}{name}", pascal_case(tag));
                let reference = Ref::from_schema_name(&variant_name);
                discriminator
                    .mapping
                    .insert(tag.to_owned(), reference.ref_location.clone());
                known.items.push(reference.into());
                schemas.insert(variant_name, variant.clone().into());
            }
            known.discriminator = Some(discriminator);
            known.description = Some(format!(
                "Any `{name}` that this release sends, with its exact fields."
            ));
            schemas.insert(format!("Known{name}"), Schema::OneOf(known).into());

            let mut flat = flat_object(&variants);
            let description = union.description.as_deref().unwrap_or_default();
            flat.description = Some(format!(
                "{description} `Known{name}` says which fields each `{TAG}` has."
            ));
            schemas.insert(name, flat.into());
        }
    }
}

fn tagged(variant: &RefOr<Schema>) -> (&str, &Object) {
    if let RefOr::T(Schema::Object(object)) = variant
        && let Some(RefOr::T(Schema::Object(tag))) = object.properties.get(TAG)
        && let Some([Value::String(tag)]) = tag.enum_values.as_deref()
    {
        return (tag, object);
    }
    unreachable!("every enum with fields is tagged by `{TAG}`")
}

fn pascal_case(snake_case: &str) -> String {
    snake_case
        .split('_')
        .map(|word| word[..1].to_uppercase() + &word[1..])
        .collect()
}

fn flat_object(variants: &[(&str, &Object)]) -> Object {
    let mut tag = Object::with_type(Type::String);
    tag.description = Some("Which kind this is.".to_owned());
    tag.enum_values = Some(variants.iter().map(|&(tag, _)| tag.into()).collect());
    open_enum(&mut tag);

    let mut flat = Object::with_type(Type::Object);
    flat.required.push(TAG.to_owned());
    flat.properties.insert(TAG.to_owned(), tag.into());
    for (name, field) in variants.iter().flat_map(|(_, variant)| &variant.properties) {
        let seen = flat
            .properties
            .entry(name.clone())
            .or_insert_with(|| field.clone());
        if name != TAG && seen != field {
            let mut any = Object::with_type(SchemaType::AnyValue);
            any.description = Some(format!("Its shape depends on `{TAG}`."));
            *seen = any.into();
        }
    }
    flat
}
