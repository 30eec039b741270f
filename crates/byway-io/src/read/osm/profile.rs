//! Who travels.

use std::{fmt, str::FromStr};

use crate::{Error, Result};

/// The traveller for whom OpenStreetMap's ways are chosen and timed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Profile {
    /// A private car, at the speed limit.
    #[default]
    Car,
    /// A bicycle.
    Bike,
    /// A pedestrian.
    Foot,
}

impl Profile {
    /// The name of each profile.
    pub const NAMES: &[&str] = &["car", "bike", "foot"];
}

impl FromStr for Profile {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let mut all = [Self::Car, Self::Bike, Self::Foot].into_iter();
        all.find(|&profile| Self::NAMES[profile as usize].eq_ignore_ascii_case(name)).ok_or_else(
            || {
                Error::new(format!(
                    "`{name}` is not a profile: choose from {}",
                    Self::NAMES.join(", ")
                ))
            },
        )
    }
}

impl fmt::Display for Profile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Self::NAMES[*self as usize])
    }
}
