//! What closures cost all trips.
//!
//! Work goes by origin. A closure matters to an origin only if it cuts that origin's shortest-path
//! tree, and then only to the subtrees below the cuts, which are repaired from the outside in.
//! All sums are integers, so origins may be split among threads or machines in any way.
//!
//! | Files | Job |
//! | --- | --- |
//! | `preorder`, `sidetracks` | One tree, and the arcs outside it |
//! | `repair`, `scenarios` | Several closures at once |
//! | `diversions` | Where their trips go instead |
//! | `skeleton`, `forced` | Leaving dead ends out of the searches, and counting the trips along them |
//! | `descent`, `shared`, `memo` | Every closure in turn, and what carries over to the next tree |
//! | `scanner`, `each` | Those together, on one thread and on all |
//! | `lone` | The same for a single origin |
//! | `together` | Every two closures |

mod demand;
mod descent;
mod diversions;
mod each;
mod forced;
mod lone;
mod memo;
mod preorder;
mod repair;
mod scanner;
mod scenarios;
mod shared;
mod sidetracks;
mod skeleton;
mod tally;
mod together;

pub use demand::Demand;
pub use diversions::{Diversion, diversions};
pub use each::each;
pub use scenarios::{Change, Scenario, impact, scenarios};
pub use tally::{Loss, Sum, Tally};
pub use together::{Interactions, MOST_PAIRS, SHARES, together};
