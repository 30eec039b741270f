//! The library's errors as Python's exceptions.

use std::io::{self, ErrorKind};

use byway::{Error, Stop, write::printable};
use pyo3::{import_exception, prelude::*};

import_exception!(byway._errors, InputError);
import_exception!(byway._errors, LimitError);
import_exception!(byway._errors, NegativeCycleError);
import_exception!(byway._errors, UnknownIdError);

/// The command's options that messages name, and the keywords that stand for them here.
const KEYWORDS: &[(&str, &str)] = &[
    ("--max-states (max_states in code)", "max_states="),
    ("--max-states", "max_states="),
    ("--max-nodes", "max_nodes="),
    ("--source-column", "source_column="),
    ("--target-column", "target_column="),
    ("--input-format", "input_format="),
    ("--no-header", "header=False"),
    ("--header", "header=True"),
    ("--undirected", "directed=False"),
    ("--directed", "directed=True"),
    ("--hops", "hops=True"),
    ("--weight", "weight="),
    ("--encoding", "encoding="),
    ("--delimiter", "delimiter="),
    ("--decimal", "decimal="),
    ("--comment", "comment="),
    ("--nodes", "nodes="),
    ("--profile", "profile="),
    ("--scenario ", "scenario= "),
    ("--format", "format="),
];

pub(crate) type Result<T> = std::result::Result<T, Raised>;

/// An exception, which `?` makes from an error of either language.
pub(crate) struct Raised(PyErr);

pub(crate) fn invalid(message: impl Into<String>) -> Raised {
    Error::Invalid(message.into()).into()
}

impl From<Error> for Raised {
    fn from(error: Error) -> Self {
        let reword = |text: String, (option, keyword): &(&str, &str)| text.replace(option, keyword);
        let message = KEYWORDS.iter().fold(printable(&error.to_string()).into_owned(), reword);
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
            Error::Stopped(Stop::TooManyStates(_) | Stop::TooManyFreeCycles(_)) => {
                LimitError::new_err(message)
            }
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
