//! The pieces that problems build their JSON types from, and ways to walk JSON without keeping it.
//!
//! Each visitor that can meet a client's string refuses it with [`refused`]. Serde's own message
//! would escape the whole string, which can take six times the size of the request.

use std::{fmt, marker::PhantomData};

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{self, MapAccess, SeqAccess, Visitor, value::MapAccessDeserializer},
};
use serde_json::value::RawValue;
use utoipa::openapi::{KnownFormat, ObjectBuilder, SchemaFormat, Type};

use super::Problem;

fn refused<E: de::Error>() -> E {
    E::custom("refused")
}

/// A JSON integer written as plain digits, with no sign.
#[derive(Clone, Copy, Serialize)]
pub struct Plain(pub i64);

impl<'de> Deserialize<'de> for Plain {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Digits;
        impl Visitor<'_> for Digits {
            type Value = Plain;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("digits")
            }

            fn visit_u64<E: de::Error>(self, value: u64) -> Result<Plain, E> {
                value.try_into().map(Plain).map_err(|_| refused())
            }

            fn visit_str<E: de::Error>(self, _: &str) -> Result<Plain, E> {
                Err(refused())
            }
        }
        deserializer.deserialize_any(Digits)
    }
}

/// The schema of a field of one of `P`'s cases, with the solver's bounds.
pub fn bounded<P: Problem>(description: &str) -> ObjectBuilder {
    let range = &P::ABOUT.layout.range;
    ObjectBuilder::new()
        .schema_type(Type::Integer)
        .format(Some(SchemaFormat::KnownFormat(KnownFormat::Int32)))
        .minimum(Some(*range.start()))
        .maximum(Some(*range.end()))
        .description(Some(description))
}

/// An integer as a JSON string, for clients that read every number as a double.
pub struct Decimal(pub i64);

impl Serialize for Decimal {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(itoa::Buffer::new().format(self.0))
    }
}

/// A struct that was written as an object. A derived struct alone would take `[2,3]` too.
pub struct Object<T>(pub T);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Object<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Fields<T>(PhantomData<T>);
        impl<'de, T: Deserialize<'de>> Visitor<'de> for Fields<T> {
            type Value = Object<T>;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("an object")
            }

            fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Object<T>, A::Error> {
                T::deserialize(MapAccessDeserializer::new(map)).map(Object)
            }

            fn visit_str<E: de::Error>(self, _: &str) -> Result<Object<T>, E> {
                Err(refused())
            }
        }
        deserializer.deserialize_any(Fields(PhantomData))
    }
}

/// Calls `each` with the elements of an array, and stops at its first error.
pub fn for_each_element<'de, T: Deserialize<'de>, E>(
    array: &'de str,
    each: impl FnMut(T) -> Result<(), E>,
) -> serde_json::Result<Result<(), E>> {
    struct Elements<F, T>(F, PhantomData<T>);
    impl<'de, F: FnMut(T) -> bool, T: Deserialize<'de>> Visitor<'de> for Elements<F, T> {
        type Value = ();

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("an array")
        }

        fn visit_seq<A: SeqAccess<'de>>(mut self, mut elements: A) -> Result<(), A::Error> {
            while let Some(element) = elements.next_element()? {
                if !self.0(element) {
                    return Err(refused());
                }
            }
            Ok(())
        }

        fn visit_str<E: de::Error>(self, _: &str) -> Result<(), E> {
            Err(refused())
        }
    }

    let (mut each, mut stopped) = (each, None);
    let goes_on = |element| each(element).map_err(|error| stopped = Some(error)).is_ok();
    let mut deserializer = serde_json::Deserializer::from_str(array);
    let walked = deserializer.deserialize_any(Elements(goes_on, PhantomData));
    match stopped {
        Some(error) => Ok(Err(error)),
        None => walked.and_then(|()| deserializer.end()).map(Ok),
    }
}

/// Calls `each` with the names and values of an object's members, repeated ones too.
pub fn for_each_member<'de>(
    object: &'de RawValue,
    each: impl FnMut(&str, &'de RawValue),
) -> serde_json::Result<()> {
    struct Members<F>(F);
    impl<'de, F: FnMut(&str, &'de RawValue)> Visitor<'de> for Members<F> {
        type Value = ();

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("an object")
        }

        fn visit_map<A: MapAccess<'de>>(mut self, mut members: A) -> Result<(), A::Error> {
            while let Some((name, value)) = members.next_entry::<&RawValue, _>()? {
                // Half a surrogate pair is no string, so such a name is passed as it was written.
                let unescaped = String::deserialize(name);
                self.0(unescaped.as_deref().unwrap_or(name.get()), value);
            }
            Ok(())
        }
    }
    object.deserialize_map(Members(each))
}
