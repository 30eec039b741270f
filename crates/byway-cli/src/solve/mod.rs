//! Judge problems, each a short adapter over the library.

mod chase;
mod graphs;
mod numbers;
mod ripen;

use std::io::Read;

use anyhow::Result;
use numbers::Numbers;

#[derive(Clone, Copy, clap::ValueEnum)]
pub(crate) enum Problem {
    /// Baekjoon 6118: the barns farthest from the first
    #[value(alias = "6118")]
    FarthestBarn,
    /// Baekjoon 1697: the fewest moves of x-1, x+1 and 2x
    #[value(alias = "1697")]
    Chase,
    /// Baekjoon 12851: and how many ways tie
    #[value(alias = "12851")]
    ChaseCount,
    /// Baekjoon 13549: where doubling is free
    #[value(alias = "13549")]
    ChaseTeleport,
    /// Baekjoon 13913: and the route
    #[value(alias = "13913")]
    ChaseRoute,
    /// Baekjoon 17071: where the target speeds away
    #[value(alias = "17071")]
    ChaseMoving,
    /// Baekjoon 17087: the longest stride that reaches every target
    #[value(alias = "17087")]
    ChaseStride,
    /// Baekjoon 7576: the days until a tray of tomatoes is ripe
    #[value(alias = "7576")]
    Ripen,
    /// Baekjoon 7569: the same for a stack of trays
    #[value(name = "ripen-3d", alias = "7569")]
    Ripen3d,
    /// Goorm 195701: the best route with each city closed
    #[value(alias = "195701")]
    AlternativeRoute,
}

impl Problem {
    /// The judge's output for this input.
    pub(crate) fn solve(self, mut input: impl Read) -> Result<String> {
        let mut bytes = Vec::new();
        input.read_to_end(&mut bytes)?;
        let text = String::from_utf8_lossy(&bytes);
        let numbers = &mut Numbers::new(&text);
        let answer = match self {
            Self::FarthestBarn => graphs::farthest_barn(numbers),
            Self::AlternativeRoute => graphs::alternative_route(numbers),
            Self::Chase => chase::time(numbers, 1),
            Self::ChaseTeleport => chase::time(numbers, 0),
            Self::ChaseCount => chase::count(numbers),
            Self::ChaseRoute => chase::route(numbers),
            Self::ChaseMoving => chase::moving(numbers),
            Self::ChaseStride => chase::stride(numbers),
            Self::Ripen => ripen::days(numbers, false),
            Self::Ripen3d => ripen::days(numbers, true),
        }?;
        numbers.finish()?;
        Ok(answer + "\n")
    }
}
