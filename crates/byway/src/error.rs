//! Why a question has no answer.

/// The result of a query.
pub type Result<T> = std::result::Result<T, Error>;

/// Why a network could not be made, or a question answered. An unreachable node is no error.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file could not be read or written.
    #[error(transparent)]
    File(#[from] byway_io::Error),
    /// The network has no node or link with this id.
    #[error("there is no {kind} \"{id}\" in {network}{}", suggest(closest.as_deref()))]
    Unknown {
        /// `node` or `link`.
        kind: &'static str,
        /// The id as it was given.
        id: String,
        /// What the network is called.
        network: String,
        /// The id that it may be a slip for.
        closest: Option<String>,
    },
    /// Some cycle has a negative cost, so no route near it is best.
    #[error(
        "there is a negative cycle: {}, by links {}",
        abridge(nodes, " → "),
        abridge(links, ", ")
    )]
    NegativeCycle {
        /// Its nodes in order, with the first repeated at the end.
        nodes: Vec<String>,
        /// Its links in order.
        links: Vec<String>,
    },
    /// The work was cancelled or reached a limit.
    #[error(transparent)]
    Stopped(#[from] byway_core::Error),
    /// An argument makes no sense.
    #[error("{0}")]
    Invalid(String),
}

fn suggest(closest: Option<&str>) -> String {
    closest.map(|id| format!("; did you mean \"{id}\"?")).unwrap_or_default()
}

fn abridge(ids: &[String], separator: &str) -> String {
    const MOST_SHOWN: usize = 100;
    match ids.split_at_checked(MOST_SHOWN) {
        Some((shown, rest @ [_, ..])) => {
            format!("{} and {} more", shown.join(separator), rest.len())
        }
        _ => ids.join(separator),
    }
}
