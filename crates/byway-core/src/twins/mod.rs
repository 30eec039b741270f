//! Property tests: each fast algorithm against a brute-force twin, on seeded multigraphs with
//! ties, free links, loops, islands, closed links and no-through nodes.

mod closures;
mod plain;
mod routes;
mod spaces;
mod sweeps;
