//! Lengths of lines, their well-known text, and the node nearest to a place.

mod length;
mod nearest;
mod projection;
mod wkt;

pub use length::{is_on_earth, length, length_as_cost};
pub use nearest::nearest_node;
pub(crate) use projection::{Landmark, from_web_mercator, unproject};
pub use wkt::{WktLine, parse_wkt_line, parse_wkt_point};
