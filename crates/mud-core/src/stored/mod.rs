//! The `serde` feature. A type with private fields is stored through a plain form, which is the
//! released format, so those can change and nothing unchecked gets in.

mod events;
mod games;
mod later_field;

use alloc::boxed::Box;
use core::error::Error;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub(crate) use events::{face, faces, player, round};

use crate::record::Header;
use crate::{Game, Match, Rules, Throw};

/// A type with a stored form.
trait Stored: Sized {
    type Form;
    fn store(&self) -> Self::Form;
    fn restore(form: Self::Form) -> Checked<Self>;
}

type Checked<T = ()> = Result<T, Box<dyn Error>>;

macro_rules! serde_through_form {
    ($($type:ty),*) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                self.store().serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                Self::restore(Deserialize::deserialize(deserializer)?).map_err(D::Error::custom)
            }
        }
    )*};
}

serde_through_form!(Rules, Match, Game, Header, Throw);
