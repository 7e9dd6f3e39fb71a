//! The OpenAPI document: what utoipa derives from the table of operations, and modifiers that shape it to suit
//! client generators.

mod schemas;
mod unions;

use utoipa::openapi::header::HeaderBuilder;
use utoipa::openapi::{
    Content, HttpMethod, InfoBuilder, LicenseBuilder, Object, OpenApi, Paths, Ref, RefOr,
    ResponseBuilder, Type,
};
use utoipa::{Modify, ToSchema};

use super::error::Failure;
use super::operation::add_schema;
use super::{Method, operations};
use schemas::{DropUnused, MergeAllOf, NameConstants, OpenEnums, PlainNullables};
use unions::TaggedUnions;

const DESCRIPTION: &str = "A referee and opponent for checkers, the magic train, RoboZZle and Datos Party. It is \
    stateless but for `/matches` and `/service`.\n\nBodies are JSON whatever their `Content-Type`. An optional field set to `null` is absent, and an \
    unknown key is refused unless its object says otherwise. Keywords are read in any letter case, and integers \
    also as strings. Squares are `[row, col]`, from 0 at the top left. Every failure is a `Failure`.";

/// The enumerations that later releases may add to.
const OPEN_ENUMS: &[&str] = &[
    "Code",
    "CheckersReason",
    "Concept",
    "Variant",
    "MatchGame",
    "MatchStatus",
];

/// Go has one namespace for the values of all enumerations, so those that share a value need other names.
const CONSTANT_NAMES: &[(&str, &[&str])] = &[
    ("TrainStatus", &["TRAIN_PLAYING", "CRASHED", "TRAIN_WON"]),
    (
        "RunAction",
        &["FORWARD", "TURN_LEFT", "TURN_RIGHT", "PAINT", "CALL"],
    ),
    (
        "HintResult",
        &["HINT_CLEAR", "HINT", "HINT_UNSOLVABLE", "HINT_UNKNOWN"],
    ),
];

/// The document of every operation, followed by the host's own.
pub fn document(host: OpenApi) -> OpenApi {
    let (mut paths, mut schemas) = (Paths::new(), Vec::new());
    add_schema::<Failure>(&mut schemas);
    for operation in operations() {
        let mut description = (operation.describe)(&mut schemas);
        description.tags = Some(vec![operation.tag.to_owned()]);
        let method = match operation.method {
            Method::Get => HttpMethod::Get,
            Method::Post => HttpMethod::Post,
        };
        paths.add_path_operation(&operation.path, vec![method], description);
    }
    paths.merge(host.paths);

    let license = LicenseBuilder::new()
        .name(env!("CARGO_PKG_LICENSE"))
        .identifier(Some(env!("CARGO_PKG_LICENSE")));
    let info = InfoBuilder::new()
        .title("Tablero")
        .version(env!("CARGO_PKG_VERSION"))
        .description(Some(DESCRIPTION))
        .license(Some(license.build()));
    let mut document = OpenApi::new(info.build(), paths);
    let mut components = host.components.unwrap_or_default();
    components.schemas.extend(schemas);
    document.components = Some(components);

    let modifiers: [&dyn Modify; _] = [
        &AddFailures,
        &MergeAllOf,
        &PlainNullables,
        &TaggedUnions,
        &OpenEnums(OPEN_ENUMS),
        &NameConstants(CONSTANT_NAMES),
        &DropUnused,
    ];
    for modifier in modifiers {
        modifier.modify(&mut document);
    }
    document
}

/// Gives every operation the failures that all of them share.
struct AddFailures;

impl Modify for AddFailures {
    fn modify(&self, document: &mut OpenApi) {
        let failure = |description: &str| {
            let content = Content::new(Some(Ref::from_schema_name(Failure::name())));
            ResponseBuilder::new()
                .description(description)
                .content("application/json", content)
        };
        let retry_after = HeaderBuilder::new()
            .schema(Some(Object::with_type(Type::Integer)))
            .description(Some("Seconds to wait"))
            .build();
        for item in document.paths.paths.values_mut() {
            if let Some(post) = &mut item.post {
                let failures = [
                    ("400", failure("The body is not acceptable")),
                    ("413", failure("The body is too large")),
                    (
                        "503",
                        failure("The server is busy").header("Retry-After", retry_after.clone()),
                    ),
                ];
                post.responses
                    .responses
                    .extend(failures.map(|(status, failure)| (status.into(), failure.into())));
            }
            for operation in item
                .get
                .iter_mut()
                .chain(&mut item.post)
                .chain(&mut item.delete)
            {
                let responses = &mut operation.responses.responses;
                if let Some(RefOr::T(success)) = responses.get_mut("200") {
                    success.description = "Success".to_owned();
                }
                responses.insert("default".to_owned(), failure("Any other failure").into());
            }
        }
    }
}
