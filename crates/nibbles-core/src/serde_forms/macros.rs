//! How a type that must be checked gets its stored form, and how such a form grows.

/// Stores a type as another, with a conversion each way. Reading may fail.
macro_rules! stored_as {
    ($type:ty, $form:ty, $to_form:expr, $from_form:expr) => {
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let to_form: fn(&$type) -> $form = $to_form;
                to_form(self).serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let from_form: fn($form) -> Result<$type, Cow<'static, str>> = $from_form;
                let form: $form = Deserialize::deserialize(deserializer)?;
                from_form(form).map_err(D::Error::custom)
            }
        }
    };
}

/// Declares a form that has gained `later` fields since it was first stored. They are left out
/// unless they are used.
///
/// A compact format neither names nor counts its fields, so its reader must be told that more
/// follow. There, one of the first fields then holds a `mark` that no valid value has, and its real
/// value comes with the later ones.
macro_rules! form {
    (
        $form:ident { $($field:ident: $type:ty),* }
        later { $($later:ident: $later_type:ty),* }
        mark { $marked:ident: $marked_type:ty = $mark:expr }
    ) => {
        #[derive(Clone, Serialize, Deserialize)]
        #[serde(remote = "Self", deny_unknown_fields)]
        struct $form {
            $($field: $type,)*
            $(#[serde(default, skip_serializing_if = "is_default")] $later: $later_type,)*
        }

        const _: () = {
            #[derive(Serialize, Deserialize)]
            #[serde(deny_unknown_fields)]
            struct Compact {
                $($field: $type,)*
                #[serde(skip_serializing_if = "Option::is_none")]
                more: Option<($marked_type, $($later_type),*)>,
            }

            impl Serialize for $form {
                fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                    if serializer.is_human_readable() {
                        return Self::serialize(self, serializer);
                    }
                    let Self { $($field,)* $($later),* } = self.clone();
                    let mut compact = Compact { $($field,)* more: None };
                    if compact.$marked == $mark $(|| !is_default(&$later))* {
                        compact.more = Some((compact.$marked, $($later),*));
                        compact.$marked = $mark;
                    }
                    compact.serialize(serializer)
                }
            }

            impl<'de> Deserialize<'de> for $form {
                fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                    if deserializer.is_human_readable() {
                        return Self::deserialize(deserializer);
                    }
                    let fields = &[$(stringify!($field),)* "more"];
                    let Compact { $($field,)* more } =
                        deserializer.deserialize_struct("Compact", fields, CompactVisitor)?;
                    let mut form = Self { $($field,)* $($later: Default::default()),* };
                    more.into_iter().for_each(|more| (form.$marked, $(form.$later),*) = more);
                    Ok(form)
                }
            }

            struct CompactVisitor;

            impl<'de> Visitor<'de> for CompactVisitor {
                type Value = Compact;

                fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                    f.write_str(stringify!($form))
                }

                fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Compact, A::Error> {
                    Compact::deserialize(MapAccessDeserializer::new(map))
                }

                fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<Compact, A::Error> {
                    let mut compact = Compact { $($field: next(&mut seq)?,)* more: None };
                    if compact.$marked == $mark {
                        compact.more = next(&mut seq)?;
                    }
                    Ok(compact)
                }
            }
        };
    };
}
