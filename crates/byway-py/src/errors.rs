//! The library's errors as Python's exceptions.

use std::io::{self, ErrorKind};
use std::{collections::HashMap, str::FromStr};

use byway::{Error, Setting, Stop, write::printable};
use pyo3::{import_exception, prelude::*};
use strum::VariantNames;

import_exception!(byway._errors, InputError);
import_exception!(byway._errors, LimitError);
import_exception!(byway._errors, NegativeCycleError);
import_exception!(byway._errors, UnknownIdError);

pub(crate) type Result<T> = std::result::Result<T, Raised>;

/// An exception, which `?` makes from an error of either language.
pub(crate) struct Raised(PyErr);

pub(crate) fn invalid(message: impl Into<String>) -> Raised {
    Error::invalid(message.into()).into()
}

/// The value of an option that is one of a few names.
pub(crate) fn choice<T: FromStr + VariantNames>(option: &str, name: &str) -> Result<T> {
    name.parse().map_err(|_| {
        invalid(format!("{option} is one of {}, not {name:?}", T::VARIANTS.join(", ")))
    })
}

/// An option as a keyword argument.
fn keyword(setting: Setting) -> String {
    match setting {
        Setting::JoinCrossings
        | Setting::Congestion
        | Setting::Directed
        | Setting::Header
        | Setting::Hops
        | Setting::LargestComponent => setting.name("_") + "=True",
        Setting::NoHeader => "header=False".into(),
        Setting::Undirected => "directed=False".into(),
        Setting::WithoutLink => "links=".into(),
        Setting::WithoutNode => "nodes=".into(),
        _ => setting.name("_") + "=",
    }
}

/// A message with its options as keywords, for some of which a function has its `own` names.
pub(crate) fn spelled(message: &byway::Message, own: &HashMap<String, String>) -> String {
    let message = message.spell(|setting, value| {
        let keyword = own.get(&keyword(setting)).cloned().unwrap_or_else(|| keyword(setting));
        match value {
            Some(text) if text.parse::<u64>().is_err() => format!("{keyword}{text:?}"),
            number => keyword + number.unwrap_or_default(),
        }
    });
    printable(&message).into_owned()
}

impl From<Error> for Raised {
    fn from(error: Error) -> Self {
        Self::renaming(error, &HashMap::new())
    }
}

impl Raised {
    /// The exception of a function that has its `own` names for some keywords.
    pub(crate) fn renaming(error: Error, own: &HashMap<String, String>) -> Self {
        let message = spelled(&error.message(), own);
        Self(match error {
            Error::File(error) => match error.io_kind() {
                None
                | Some(ErrorKind::InvalidData | ErrorKind::InvalidInput)
                | Some(ErrorKind::UnexpectedEof | ErrorKind::Other) => InputError::new_err(message),
                Some(kind) => io::Error::new(kind, message).into(),
            },
            Error::Unknown { .. } => UnknownIdError::new_err(message),
            Error::NegativeCycle { nodes, links } => {
                NegativeCycleError::new_err((message, nodes, links))
            }
            Error::Stopped(
                Stop::TooManyStates(_) | Stop::TooManyFreeCycles(_) | Stop::OutOfMemory(_),
            ) => LimitError::new_err(message),
            _ => InputError::new_err(message),
        })
    }
}

impl From<byway::FileError> for Raised {
    fn from(error: byway::FileError) -> Self {
        Error::from(error).into()
    }
}

impl From<Stop> for Raised {
    fn from(stop: Stop) -> Self {
        Error::from(stop).into()
    }
}

impl From<PyErr> for Raised {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<Raised> for PyErr {
    fn from(Raised(error): Raised) -> Self {
        error
    }
}
