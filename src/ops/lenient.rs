//! The spellings of a value that are read as the same thing. Each type here has one type in the OpenAPI
//! document, and refuses what it cannot read in plain words.

use std::fmt;
use std::marker::PhantomData;

use serde::de::value::{MapAccessDeserializer, StringDeserializer};
use serde::de::{
    Deserialize, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Unexpected, Visitor,
};
use utoipa::openapi::{KnownFormat, ObjectBuilder, RefOr, Schema, SchemaFormat, Type};
use utoipa::{PartialSchema, ToSchema};

/// How the message for a list that is too long begins.
pub(super) const TOO_MANY: &str = "too many items";

/// A whole number within bounds: `5`, `5.0` or `"5"`, as forms and spreadsheets send them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Int<const MIN: i64, const MAX: i64>(i64);

impl<const MIN: i64, const MAX: i64> Int<MIN, MAX> {
    /// The value, as a type that holds every number within the bounds.
    pub fn get<T: TryFrom<i64, Error: fmt::Debug>>(self) -> T {
        T::try_from(self.0).expect("the type is chosen to hold the bounds")
    }
}

impl<'de, const MIN: i64, const MAX: i64> Deserialize<'de> for Int<MIN, MAX> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self(0))
    }
}

impl<const MIN: i64, const MAX: i64> Int<MIN, MAX> {
    fn accept<E: Error>(self, value: Option<i64>, found: Unexpected<'_>) -> Result<Self, E> {
        match value {
            Some(value) if (MIN..=MAX).contains(&value) => Ok(Self(value)),
            _ => Err(E::invalid_value(found, &self)),
        }
    }
}

impl<const MIN: i64, const MAX: i64> Visitor<'_> for Int<MIN, MAX> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if MAX == i64::MAX {
            write!(f, "an integer of at least {MIN}")
        } else {
            write!(f, "an integer from {MIN} to {MAX}")
        }
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<Self, E> {
        self.accept(Some(value), Unexpected::Signed(value))
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<Self, E> {
        self.accept(value.try_into().ok(), Unexpected::Unsigned(value))
    }

    fn visit_f64<E: Error>(self, value: f64) -> Result<Self, E> {
        self.accept(
            (value.fract() == 0.0).then_some(value as i64),
            Unexpected::Float(value),
        )
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Self, E> {
        self.accept(
            text.trim().parse().ok(),
            Unexpected::Str(&crate::text::excerpt(text)),
        )
    }
}

impl<const MIN: i64, const MAX: i64> PartialSchema for Int<MIN, MAX> {
    fn schema() -> RefOr<Schema> {
        let format = if MAX > i32::MAX.into() {
            KnownFormat::Int64
        } else {
            KnownFormat::Int32
        };
        let integer = ObjectBuilder::new()
            .schema_type(Type::Integer)
            .format(Some(SchemaFormat::KnownFormat(format)));
        integer.minimum(Some(MIN)).maximum(Some(MAX)).into()
    }
}

impl<const MIN: i64, const MAX: i64> ToSchema for Int<MIN, MAX> {}

/// A variant's name, in any letter case and with spaces around it.
#[derive(Clone, Copy)]
pub(crate) struct Keyword<T>(pub T);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Keyword<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut word = String::deserialize(deserializer)?;
        word.make_ascii_lowercase();
        if word.trim().len() < word.len() {
            word = word.trim().to_owned();
        }
        T::deserialize(StringDeserializer::new(word)).map(Self)
    }
}

/// Lines of text, sent as one string or as an array with a string for each.
pub(super) struct Lines(pub String);

impl<'de> Deserialize<'de> for Lines {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self(String::new()))
    }
}

impl<'de> Visitor<'de> for Lines {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string, or an array with a string for each row")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Self, E> {
        Ok(Self(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut rows: A) -> Result<Self, A::Error> {
        while let Some(row) = rows.next_element::<String>()? {
            self.0.extend([row.trim_end_matches(['\r', '\n']), "\n"]);
        }
        Ok(self)
    }
}

/// A struct that must come as a JSON object. Serde would also fill it, silently, from an array.
pub(crate) struct Object<T>(pub T);

struct Expecting<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Object<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Expecting::<Self>(PhantomData))
    }
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for Expecting<Object<T>> {
    type Value = Object<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Object<T>, A::Error> {
        T::deserialize(MapAccessDeserializer::new(map)).map(Object)
    }
}

/// An array that is refused as soon as it passes `MAX` items, before they can fill memory.
pub(crate) struct List<T, const MAX: usize>(pub Vec<T>);

impl<'de, T: Deserialize<'de>, const MAX: usize> Deserialize<'de> for List<T, MAX> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Expecting::<Self>(PhantomData))
    }
}

impl<'de, T: Deserialize<'de>, const MAX: usize> Visitor<'de> for Expecting<List<T, MAX>> {
    type Value = List<T, MAX>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an array")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self::Value, A::Error> {
        let mut list = Vec::new();
        while let Some(item) = items.next_element()? {
            if list.len() == MAX {
                return Err(A::Error::custom(format!(
                    "{TOO_MANY}; at most {MAX} are allowed"
                )));
            }
            list.push(item);
        }
        Ok(List(list))
    }
}

/// An array of exactly `N` items. Serde's own reports a longer one as bad JSON, with no path.
pub(crate) struct Tuple<T, const N: usize>(pub [T; N]);

impl<'de, T: Deserialize<'de>, const N: usize> Deserialize<'de> for Tuple<T, N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Expecting::<Self>(PhantomData))
    }
}

impl<'de, T: Deserialize<'de>, const N: usize> Visitor<'de> for Expecting<Tuple<T, N>> {
    type Value = Tuple<T, N>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "an array of {N}")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self::Value, A::Error> {
        let mut tuple = arrayvec::ArrayVec::<T, N>::new();
        while !tuple.is_full()
            && let Some(item) = items.next_element()?
        {
            tuple.push(item);
        }
        let mut length = tuple.len();
        while tuple.is_full() && items.next_element::<IgnoredAny>()?.is_some() {
            length += 1;
        }
        match tuple.into_inner() {
            Ok(whole) if length == N => Ok(Tuple(whole)),
            _ => Err(A::Error::invalid_length(length, &self)),
        }
    }
}

impl<T: PartialSchema, const N: usize> PartialSchema for Tuple<T, N> {
    fn schema() -> RefOr<Schema> {
        utoipa::openapi::ArrayBuilder::new()
            .items(T::schema())
            .min_items(Some(N))
            .max_items(Some(N))
            .into()
    }
}

impl<T: PartialSchema, const N: usize> ToSchema for Tuple<T, N> {}
