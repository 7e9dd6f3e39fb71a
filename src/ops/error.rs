//! The one shape of every failure, and the status that each cause gets.

use serde::Serialize;
use utoipa::ToSchema;

use super::checkers::BrokenRule;
use super::json;
use super::wire::Play;

/// The stable cause of an error or a warning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs)]
pub enum Code {
    InvalidJson,
    MissingField,
    UnknownField,
    InvalidValue,
    ConflictingFields,
    LimitExceeded,
    IncompleteBody,
    UnsupportedEncoding,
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
    GreaterCaptureRequired,
    UnfinishedJump,
    AmbiguousMove,
    UncrownedMan,
    InvalidPdn,
    UnsupportedGameType,
    NoPuzzle,
    OtherDifficulty,
    OtherConcepts,

    VariantAssumed,
    EncodingAssumed,
    TagRepaired,
    TagRepeated,
    TagIgnored,
    ResultUnclear,
    GameSplit,
    TextSkipped,
    HopsJoined,
    CaptureInferred,
    VariationAsComment,
    AnnotationLeftOut,
    MoreWarnings,

    InvalidTrain,
    TrainRequired,
    Trapped,
    Stuck,

    InvalidLevel,
    UnknownLevel,
    InvalidLink,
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

    Unauthorized,
    UnknownMatch,
    UnknownInvite,
    MatchFull,
    NotStarted,
    StaleTurn,
    NotYourTurn,
    NoDrawOffer,
    NoTakebackOffer,
    TakebackNotAllowed,
    NotHost,
    TooSoon,
    TooLate,
    NotOver,
    RematchNotAllowed,
    KeyReused,
    CursorExpired,
    TooManyRequests,
    StorageUnavailable,

    NeedsServer,
    FileUnavailable,
}

impl Code {
    fn status(self) -> u16 {
        match self {
            Self::Unauthorized => 401,
            Self::NotHost => 403,
            Self::NotFound | Self::UnknownMatch | Self::UnknownInvite => 404,
            Self::MethodNotAllowed => 405,
            Self::MatchFull
            | Self::NotStarted
            | Self::StaleTurn
            | Self::NotYourTurn
            | Self::NoDrawOffer
            | Self::NoTakebackOffer
            | Self::TakebackNotAllowed
            | Self::TooSoon
            | Self::TooLate
            | Self::NotOver
            | Self::RematchNotAllowed
            | Self::KeyReused => 409,
            Self::CursorExpired => 410,
            Self::BodyTooLarge => 413,
            Self::TooManyRequests => 429,
            Self::Internal => 500,
            Self::NeedsServer => 501,
            Self::Overloaded | Self::StorageUnavailable | Self::FileUnavailable => 503,
            _ => 400,
        }
    }
}

/// Why a request was refused.
#[derive(Clone, Debug)]
pub struct ApiError {
    code: Code,
    message: String,
    field: Option<String>,
    legal: Option<Vec<String>>,
    rule: Option<BrokenRule>,
    status: u16,
    retry_after_seconds: Option<u32>,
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
    /// With a refused move of checkers: the moves that could be played instead.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    legal: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    rule: Option<BrokenRule>,
}

impl ApiError {
    /// An error in no one value.
    pub fn new(code: Code, message: impl ToString) -> Self {
        Self {
            code,
            message: message.to_string(),
            field: None,
            legal: None,
            rule: None,
            status: code.status(),
            retry_after_seconds: (code.status() == 503).then_some(1),
        }
    }

    /// A fault of the host or of Tablero, which tells the client nothing more.
    pub fn internal() -> Self {
        Self::new(
            Code::Internal,
            "the server failed on this request, which is a fault of its own",
        )
    }

    /// The same error with another HTTP status than its code's usual one.
    #[must_use]
    pub fn with_status(self, status: u16) -> Self {
        Self { status, ..self }
    }

    /// The same error, saying how long to wait before trying again.
    #[must_use]
    pub fn with_retry_after(self, seconds: u32) -> Self {
        Self {
            retry_after_seconds: Some(seconds),
            ..self
        }
    }

    /// The cause in words.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// Its HTTP status.
    pub fn status(&self) -> u16 {
        self.status
    }

    /// How many seconds to wait, if the same request may then work.
    pub fn retry_after(&self) -> Option<u32> {
        self.retry_after_seconds
    }

    /// The body of the reply.
    pub fn into_json(self) -> Vec<u8> {
        let Self {
            code,
            message,
            field,
            legal,
            rule,
            ..
        } = self;
        json::write(&Failure {
            play: Play::default(),
            error: message,
            code,
            field,
            legal,
            rule,
        })
    }

    /// An error in the value at the path `field`.
    pub(crate) fn at(field: impl Into<String>, code: Code, message: impl ToString) -> Self {
        Self {
            field: Some(field.into()),
            ..Self::new(code, message)
        }
    }

    /// The code and the message, for a reply that reports several errors.
    pub(super) fn into_cause(self) -> (Code, String) {
        (self.code, self.message)
    }

    /// The same error about a move of checkers.
    pub(super) fn with_moves(self, legal: Vec<String>, rule: Option<BrokenRule>) -> Self {
        Self {
            legal: Some(legal),
            rule,
            ..self
        }
    }

    pub(crate) fn missing(field: &str, message: impl ToString) -> Self {
        Self::at(field, Code::MissingField, message)
    }

    pub(crate) fn conflict(field: &str, other: &str) -> Self {
        Self::at(
            field,
            Code::ConflictingFields,
            format!("send {other} or {field}, not both"),
        )
    }

    /// The same error, in a value that stands at the path `parent`.
    pub(crate) fn within(self, parent: &str) -> Self {
        let field = self
            .field
            .map_or_else(|| parent.to_owned(), |field| format!("{parent}.{field}"));
        Self {
            field: Some(field),
            message: format!("{parent}: {}", self.message),
            ..self
        }
    }
}
