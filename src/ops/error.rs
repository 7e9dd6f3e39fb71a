//! The one shape of every failure, and the status that each cause gets.

use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use utoipa::ToSchema;

use super::wire::{Play, Reply};

/// The stable cause of an error or a warning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Code {
    InvalidJson,
    MissingField,
    UnknownField,
    InvalidValue,
    ConflictingFields,
    LimitExceeded,
    IncompleteBody,
    BodyTooLarge,
    NotFound,
    MethodNotAllowed,
    Overloaded,
    Internal,

    InvalidBoard,
    GameOver,

    KingsNotAllowed,
    InvalidFen,
    InvalidMove,
    IllegalMove,
    WrongSide,
    CaptureRequired,
    UnfinishedJump,
    AmbiguousMove,
    UncrownedMan,
    InvalidPdn,
    UnsupportedGameType,

    InvalidTrain,
    TrainRequired,
    Trapped,

    InvalidLevel,
    UnknownLevel,
    InvalidProgram,
    TooManySlots,
    PaintNotAllowed,

    InvalidLayout,
    InvalidState,
    UnsupportedStateVersion,
    WrongAction,
    InvalidDestination,
    InvalidAnswer,
    AlreadyTaken,
}

impl Code {
    fn status(self) -> StatusCode {
        match self {
            Self::NotFound => StatusCode::NOT_FOUND,
            Self::MethodNotAllowed => StatusCode::METHOD_NOT_ALLOWED,
            Self::BodyTooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Self::Internal => StatusCode::INTERNAL_SERVER_ERROR,
            Self::Overloaded => StatusCode::SERVICE_UNAVAILABLE,
            _ => StatusCode::BAD_REQUEST,
        }
    }
}

#[derive(Debug)]
pub(crate) struct ApiError {
    code: Code,
    message: String,
    field: Option<String>,
}

/// Every failure. `play` and `play2d` are always empty.
#[derive(Serialize, ToSchema)]
pub(super) struct Failure {
    #[serde(flatten)]
    play: Play,
    /// The cause in words and, where there is one, the cure.
    error: String,
    code: Code,
    /// The path of the offending value, such as `moves[3]`.
    #[schema(required)]
    field: Option<String>,
}

impl ApiError {
    pub(crate) fn new(code: Code, message: impl ToString) -> Self {
        Self { code, message: message.to_string(), field: None }
    }

    pub(crate) fn internal() -> Self {
        Self::new(Code::Internal, "the server failed on this request, which is a fault of its own")
    }

    /// An error in the value at the path `field`.
    pub(super) fn at(field: impl Into<String>, code: Code, message: impl ToString) -> Self {
        Self { field: Some(field.into()), ..Self::new(code, message) }
    }

    pub(super) fn missing(field: &str, message: impl ToString) -> Self {
        Self::at(field, Code::MissingField, message)
    }

    pub(super) fn conflict(field: &str, other: &str) -> Self {
        Self::at(field, Code::ConflictingFields, format!("send {other} or {field}, not both"))
    }

    /// The same error, in a value that stands at the path `parent`.
    pub(super) fn within(self, parent: &str) -> Self {
        let field = self.field.map_or_else(|| parent.to_owned(), |field| format!("{parent}.{field}"));
        Self::at(field, self.code, format!("{parent}: {}", self.message))
    }
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        let Self { code, message, field } = self;
        let mut response =
            Reply(Failure { play: Play::default(), error: message, code, field }).into_response();
        *response.status_mut() = code.status();
        if code == Code::Overloaded {
            response.headers_mut().insert(header::RETRY_AFTER, HeaderValue::from_static("1"));
        }
        response
    }
}
