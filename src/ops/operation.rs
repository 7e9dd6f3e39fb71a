//! One row of the table of operations: a function, with its types erased, and its description.

use std::marker::PhantomData;

use serde::Serialize;
use serde::de::DeserializeOwned;
use utoipa::openapi::{RefOr, Schema, path};
use utoipa::{Path, ToSchema};

use super::{ApiError, Code, Context, json};

/// Bytes in a mebibyte.
pub const MIB: usize = 1 << 20;

/// The HTTP method that reaches an operation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Method {
    Get,
    Post,
}

/// What an operation returns.
pub(super) type Answer<Reply> = Result<Reply, ApiError>;

/// Schemas by name.
pub(super) type Schemas = Vec<(String, RefOr<Schema>)>;

/// JSON that the operation wrote itself, piece by piece, in the shape of `Reply`.
pub(super) struct Written<Reply>(Vec<u8>, PhantomData<Reply>);

impl<Reply> Written<Reply> {
    pub fn new(json: Vec<u8>) -> Self {
        Self(json, PhantomData)
    }
}

/// The reply of an operation that reads its own body. It carries the operation's description.
pub(super) trait UploadReply: Path + ToSchema {
    /// The form that the body is documented in.
    type Request: ToSchema;
}

/// What a host has received.
#[derive(Clone, Copy)]
pub struct Input<'a> {
    /// The part of the address after `?`. Only the operations on files and pictures read it.
    pub query: &'a str,
    /// The whole body, decompressed.
    pub body: &'a [u8],
}

impl<'a> Input<'a> {
    /// A request with no query.
    pub fn body(body: &'a [u8]) -> Self {
        Self { query: "", body }
    }

    /// The value of `key` in the query, unless it is blank. Other keys are left for proxies and caches.
    pub(crate) fn parameter(&self, key: &str) -> Result<Option<String>, ApiError> {
        let pairs = form_urlencoded::parse(self.query.as_bytes());
        let mut values = pairs.filter(|(name, value)| name == key && !value.trim().is_empty());
        let first = values.next();
        if values.any(|other| first.as_ref() != Some(&other)) {
            return Err(ApiError::at(
                key,
                Code::ConflictingFields,
                format!("{key} is given twice"),
            ));
        }
        Ok(first.map(|(_, value)| value.into_owned()))
    }
}

type Run = dyn Fn(Input<'_>, &dyn Context) -> Answer<Vec<u8>> + Send + Sync;

type Describe = fn(&mut Schemas) -> path::Operation;

/// Only the server writes the OpenAPI document. In a web page, the descriptions would be a dead weight.
const fn if_served(describe: Describe) -> Describe {
    if cfg!(feature = "server") {
        describe
    } else {
        |_| path::Operation::new()
    }
}

/// One thing that can be asked of Tablero.
pub struct Operation {
    /// Such as `/checkers/play`.
    pub path: String,
    /// The method that it answers.
    pub method: Method,
    /// The largest body that a host should pass to it.
    pub max_body_bytes: usize,
    /// The media type of a reply that is not JSON. Such a reply depends on its address alone.
    pub picture_type: Option<&'static str>,
    /// The heading that it is listed under.
    pub(super) tag: &'static str,
    pub(super) describe: Describe,
    run: Box<Run>,
}

impl Operation {
    /// Answers a request with the body of its reply.
    ///
    /// # Errors
    ///
    /// The request is not acceptable, or `context` refused the work.
    pub fn call(&self, input: Input<'_>, context: &dyn Context) -> Result<Vec<u8>, ApiError> {
        (self.run)(input, context)
    }

    /// An operation with no request. Its `utoipa::path` is implemented for `Reply`.
    pub(super) fn get<Reply>(tag: &'static str, function: fn() -> Reply) -> Self
    where
        Reply: Serialize + ToSchema + Path + 'static,
    {
        Self {
            path: Reply::path(),
            method: Method::Get,
            max_body_bytes: 0,
            picture_type: None,
            tag,
            describe: if_served(|schemas| {
                add_schema::<Reply>(schemas);
                Reply::operation()
            }),
            run: Box::new(move |_, _| Ok(json::write(&function()))),
        }
    }

    /// An operation that draws what its query says. Its `utoipa::path` is implemented for `Route`.
    pub(super) fn picture<Route: Path>(
        tag: &'static str,
        media_type: &'static str,
        function: fn(Input<'_>, &dyn Context) -> Answer<Vec<u8>>,
    ) -> Self {
        Self {
            path: Route::path(),
            method: Method::Get,
            max_body_bytes: 0,
            picture_type: Some(media_type),
            tag,
            describe: if_served(|_| Route::operation()),
            run: Box::new(function),
        }
    }

    /// An operation on a JSON body. Its `utoipa::path` is implemented for `Request`.
    pub(super) fn post<Request, Reply>(
        tag: &'static str,
        function: fn(Request, &dyn Context) -> Answer<Reply>,
    ) -> Self
    where
        Request: DeserializeOwned + ToSchema + Path + 'static,
        Reply: Serialize + ToSchema + 'static,
    {
        Self {
            path: Request::path(),
            method: Method::Post,
            max_body_bytes: MIB,
            picture_type: None,
            tag,
            describe: if_served(|schemas| {
                add_schema::<Request>(schemas);
                add_schema::<Reply>(schemas);
                Request::operation()
            }),
            run: Box::new(move |input, context| {
                let request = json::parse(&json::text(input.body)?)?;
                Ok(json::write(&function(request, context)?))
            }),
        }
    }

    /// An operation on a body so large that it takes it apart, and builds its reply, a piece at a time.
    pub(super) fn upload<Reply: UploadReply + 'static>(
        tag: &'static str,
        max_body_bytes: usize,
        function: fn(Input<'_>, &dyn Context) -> Answer<Written<Reply>>,
    ) -> Self {
        Self {
            path: Reply::path(),
            method: Method::Post,
            max_body_bytes,
            picture_type: None,
            tag,
            describe: if_served(|schemas| {
                add_schema::<Reply::Request>(schemas);
                add_schema::<Reply>(schemas);
                Reply::operation()
            }),
            run: Box::new(move |input, context| Ok(function(input, context)?.0)),
        }
    }
}

/// Adds the schema of `T`, and all that it refers to.
pub(super) fn add_schema<T: ToSchema>(schemas: &mut Schemas) {
    schemas.push((T::name().into_owned(), T::schema()));
    T::schemas(schemas);
}
