//! The library as its users meet it.

mod congestion;
mod exactness;
mod grids;
mod interface;
mod limits;
mod line;
mod places;
mod plain;
mod planning;
mod published;
mod roads;
mod stored;
mod writing;
