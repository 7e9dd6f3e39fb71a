//! Adds each game's fields to the OpenAPI document, whose types for matches know no game.

use std::collections::BTreeMap;

use utoipa::openapi::{Object, ObjectBuilder, OneOfBuilder, Ref, RefOr, Schema, Type};
use utoipa::{PartialSchema, ToSchema};

use super::GAMES;
use crate::matches::requests::{MATCH_ACTIONS, MatchActionFields};

/// The requests that take a game's settings.
const CREATIONS: [&str; 3] = [
    "MatchCreateRequest",
    "MatchQuickRequest",
    "ServiceCreateRequest",
];

/// What the document says of one game.
pub(in crate::matches) struct Schemas {
    settings: Object,
    action_fields: Object,
    view_name: String,
    /// The view, and all that the three refer to.
    named: Vec<(String, RefOr<Schema>)>,
}

impl Schemas {
    pub fn of<Settings: ToSchema, ActionFields: ToSchema, View: ToSchema>() -> Self {
        let mut named = vec![(View::name().into_owned(), View::schema())];
        Settings::schemas(&mut named);
        ActionFields::schemas(&mut named);
        View::schemas(&mut named);
        Self {
            settings: object_of::<Settings>(),
            action_fields: object_of::<ActionFields>(),
            view_name: View::name().into_owned(),
            named,
        }
    }
}

fn object_of<T: PartialSchema>() -> Object {
    match T::schema() {
        RefOr::T(Schema::Object(object)) => object,
        _ => unreachable!("a request is a plain struct"),
    }
}

pub(in crate::matches) fn field_names<T: PartialSchema>() -> Vec<String> {
    object_of::<T>().properties.into_keys().collect()
}

/// `schemas` has those of the routes of matches, by name.
pub fn add_games_to(schemas: &mut BTreeMap<String, RefOr<Schema>>) {
    let mut actions: Vec<&str> = Vec::new();
    for kind in GAMES {
        let game = (kind.schemas)();
        for request in CREATIONS {
            add_fields(schemas, request, &game.settings);
        }
        add_fields(schemas, "MatchActionRequest", &game.action_fields);
        let null = Object::with_type(Type::Null);
        let view = OneOfBuilder::new()
            .item(null)
            .item(Ref::from_schema_name(game.view_name));
        let field = ObjectBuilder::new().property(kind.name, view).build();
        add_fields(schemas, "Match", &field)
            .required
            .push(kind.name.to_owned());
        schemas.extend(game.named);
        for action in kind.actions {
            if !actions.contains(&action.name) {
                actions.push(action.name);
            }
        }
    }
    add_fields(
        schemas,
        "MatchActionRequest",
        &object_of::<MatchActionFields>(),
    );
    actions.extend(MATCH_ACTIONS.map(|action| action.name));
    object_named(schemas, "MatchAction").enum_values =
        Some(actions.into_iter().map(Into::into).collect());
    object_named(schemas, "MatchGame").enum_values =
        Some(GAMES.iter().map(|kind| kind.name.into()).collect());
}

/// Where two games have the same field, the first describes it.
fn add_fields<'a>(
    schemas: &'a mut BTreeMap<String, RefOr<Schema>>,
    name: &str,
    fields: &Object,
) -> &'a mut Object {
    let object = object_named(schemas, name);
    for (field, schema) in &fields.properties {
        object
            .properties
            .entry(field.clone())
            .or_insert_with(|| schema.clone());
    }
    object
}

fn object_named<'a>(
    schemas: &'a mut BTreeMap<String, RefOr<Schema>>,
    name: &str,
) -> &'a mut Object {
    match schemas.get_mut(name) {
        Some(RefOr::T(Schema::Object(object))) => object,
        _ => unreachable!("{name} is a plain schema of the routes of matches"),
    }
}
