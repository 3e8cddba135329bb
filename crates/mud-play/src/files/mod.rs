//! Games in files: the feature `std`.

mod reading;

pub use reading::FileLines;
