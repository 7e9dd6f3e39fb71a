//! One row of the table of operations: a function, with its types erased, and its description.

use serde::Serialize;
use serde::de::DeserializeOwned;
use utoipa::openapi::{RefOr, Schema, path};
use utoipa::{Path, ToSchema};

use super::job::{Answer, PreparedJson};
use super::{ApiError, Context, Input, Job, Prepared, Query, json};

/// Bytes in a mebibyte.
pub const MIB: usize = 1 << 20;

/// The HTTP method that reaches an operation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Method {
    Get,
    Post,
}

/// Schemas by name.
pub(super) type Schemas = Vec<(String, RefOr<Schema>)>;

/// The reply of an operation that reads its own body. It carries the operation's description.
pub(super) trait UploadReply: Path + ToSchema {
    /// The form that the body is documented in.
    type Request: ToSchema;
}

type Prepare = dyn Fn(Input<'_>, &dyn Context) -> Answer<Prepared> + Send + Sync;

type Describe = fn(&mut Schemas) -> path::Operation;

/// Only the server writes the OpenAPI document. In a web page, the descriptions would only add to the download.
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
    prepare: Box<Prepare>,
}

impl Operation {
    /// Reads and checks a request. This is always quick.
    ///
    /// # Errors
    ///
    /// The request is not acceptable.
    pub fn prepare(&self, input: Input<'_>, context: &dyn Context) -> Result<Prepared, ApiError> {
        (self.prepare)(input, context)
    }

    /// An operation with no request. Its `utoipa::path` is implemented for `Reply`.
    pub(super) fn get<Reply>(tag: &'static str, function: fn(&dyn Context) -> Reply) -> Self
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
            prepare: Box::new(move |_, context| {
                Ok(Prepared::Reply(json::write(&function(context))))
            }),
        }
    }

    /// An operation that draws what its query says. Its `utoipa::path` is implemented for `Route`.
    pub(super) fn picture<Route: Path>(
        tag: &'static str,
        media_type: &'static str,
        function: fn(Query<'_>) -> Answer<Prepared>,
    ) -> Self {
        Self {
            path: Route::path(),
            method: Method::Get,
            max_body_bytes: 0,
            picture_type: Some(media_type),
            tag,
            describe: if_served(|_| Route::operation()),
            prepare: Box::new(move |input, _| function(input.query)),
        }
    }

    /// A quick operation on a JSON body. Its `utoipa::path` is implemented for `Request`.
    pub(super) fn post<Request, Reply>(
        tag: &'static str,
        function: fn(Request, &dyn Context) -> Answer<Reply>,
    ) -> Self
    where
        Request: DeserializeOwned + ToSchema + Path + 'static,
        Reply: Serialize + ToSchema + 'static,
    {
        Self::slow_post(tag, move |request, context: &dyn Context| {
            Ok(PreparedJson::reply(&function(request, context)?))
        })
    }

    /// The same for an operation that may need a job.
    pub(super) fn slow_post<Request, Reply>(
        tag: &'static str,
        function: impl Fn(Request, &dyn Context) -> Answer<PreparedJson<Reply>> + Send + Sync + 'static,
    ) -> Self
    where
        Request: DeserializeOwned + ToSchema + Path + 'static,
        Reply: ToSchema + 'static,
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
            prepare: Box::new(move |input, context| {
                let request = json::parse(&json::text(&input.body)?)?;
                Ok(function(request, context)?.into())
            }),
        }
    }

    /// An operation on a body so large that even reading it is part of the job.
    pub(super) fn upload<Reply: UploadReply + 'static>(
        tag: &'static str,
        max_body_bytes: usize,
        function: fn(Input<'_>, &dyn Context) -> Answer<Job>,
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
            prepare: Box::new(move |input, context| function(input, context).map(Prepared::Job)),
        }
    }
}

/// Adds the schema of `T`, and all that it refers to.
pub(super) fn add_schema<T: ToSchema>(schemas: &mut Schemas) {
    schemas.push((T::name().into_owned(), T::schema()));
    T::schemas(schemas);
}
