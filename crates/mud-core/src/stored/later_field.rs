//! Forms that have gained a last field since they were released.
//!
//! A format such as postcard has no names and no lengths, so it cannot say whether that field is
//! there. One of the earlier fields must.

/// Reads and writes a form whose derives have `remote = "Self"`. In a format with no names, its
/// `later` field is read only if `is_there` holds of the others.
macro_rules! with_later_field {
    ($form:ident as $name:literal: $($field:ident),*; $later:ident if $is_there:expr) => {
        impl Serialize for $form {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                $form::serialize(self, serializer)
            }
        }

        impl<'de> Deserialize<'de> for $form {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                use serde::de::{Error, MapAccess, SeqAccess, Visitor, value};

                struct Fields;
                impl<'de> Visitor<'de> for Fields {
                    type Value = $form;

                    fn expecting(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                        f.write_str(concat!("a ", $name))
                    }

                    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<$form, A::Error> {
                        $form::deserialize(value::MapAccessDeserializer::new(map))
                    }

                    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<$form, A::Error> {
                        let missing = || A::Error::custom(concat!("a ", $name, " is cut off"));
                        let mut form = $form {
                            $($field: seq.next_element()?.ok_or_else(missing)?,)*
                            $later: None,
                        };
                        if $is_there(&form) {
                            form.$later = seq.next_element()?.flatten();
                        }
                        Ok(form)
                    }
                }
                let names = &[$(stringify!($field),)* stringify!($later)];
                deserializer.deserialize_struct($name, names, Fields)
            }
        }
    };
}

pub(super) use with_later_field;
