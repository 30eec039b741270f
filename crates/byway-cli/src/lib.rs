//! The `byway` command, as a function that the Python package can call too.

mod cluster;
mod commands;
mod console;
mod context;
mod input;
mod memory;
mod output;

mod session;
mod solve;

use std::ffi::OsString;
use std::io::{self, Write};
use std::sync::atomic::Ordering::Relaxed;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};
pub use cluster::Connect;
use session::Session;

/// Shortest paths, and what happens to them when something closes.
#[derive(Parser)]
#[command(name = "byway", bin_name = "byway", version, max_term_width = 100)]
#[command(after_help = "Example:\n  byway detours roads.csv --from Harbour --to Mill")]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Show how a file was read, and what it holds
    #[command(after_help = "Example:\n  byway info roads.csv")]
    Info(Session<commands::Info>),
    /// List the links, in a form that reads back as the same network
    #[command(after_help = "Example:\n  byway links city.osm.pbf -o links.geojson")]
    Links(Session<commands::Links>),
    /// Find the best route, all that tie with it, the best few, or one for each of many pairs
    #[command(after_help = "Examples:\n  byway route roads.csv --from Harbour --to Mill -k 3\n  \
        byway route roads.csv --pairs trips.csv --routes\n  \
        byway route --range 0..100000 --move x-1 --move x+1 --move '2*x' --from 5 --to 17 --count")]
    Route(Session<commands::Route>),
    /// Find the cost to every node
    #[command(after_help = "Example:\n  byway distances roads.csv --from Harbour --within 15")]
    Distances(Session<commands::Distances>),
    /// Find the reachable nodes that lie farthest away
    #[command(after_help = "Example:\n  byway farthest roads.csv --from Harbour")]
    Farthest(Session<commands::Farthest>),
    /// Close each link or node of the best route in turn, and find the way round
    #[command(
        after_help = "Example:\n  byway detours roads.csv --from Harbour --to Mill --close nodes --routes"
    )]
    Detours(Session<commands::Detours>),
    /// Rank every link, road or node by what closing it costs all trips
    #[command(after_help = "Example:\n  byway scan roads.csv --demand trips.csv --top 20")]
    Scan(Session<commands::Scan>),
    /// List the trips that one set of closures hits
    #[command(
        after_help = "Example:\n  byway impact roads.csv --demand trips.csv --without-link 7"
    )]
    Impact(Session<commands::Impact>),
    /// Find the traffic on each link, before and after any closures
    #[command(after_help = "Example:\n  byway flows roads.csv --demand trips.csv --without-link 7")]
    Flows(Session<commands::Flows>),
    /// Make a table of trips from the sizes of zones
    #[command(
        after_help = "Example:\n  byway demand roads.csv --nodes nodes.csv --zones districts.csv --size people --decay 10"
    )]
    Demand(Session<commands::Demand>),
    /// Find each link's own detour: the best way between its ends without it
    #[command(after_help = "Example:\n  byway redundancy roads.csv -o redundancy.csv")]
    Redundancy(Session<commands::Redundancy>),
    /// Find the cost between every origin and every destination
    #[command(
        after_help = "Example:\n  byway matrix roads.csv --from @depots.txt --to Harbour --to Mill"
    )]
    Matrix(Session<commands::Matrix>),
    /// Find each node's greatest cost to another
    #[command(after_help = "Example:\n  byway eccentricity roads.csv --largest-component")]
    Eccentricity(Session<commands::Eccentricity>),
    /// Find the greatest cost between two nodes
    #[command(after_help = "Example:\n  byway diameter roads.csv --hops")]
    Diameter(Session<commands::Diameter>),
    /// Solve a judge problem, from standard input to standard output
    #[command(after_help = "Example:\n  echo 5 17 | byway solve chase")]
    Solve {
        /// The problem's name, or its number at the judge
        problem: solve::Problem,
    },
    /// Print a script that completes byway's commands and options in a shell
    #[command(after_help = "Example:\n  source <(byway completions bash)")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

/// Runs the command with these arguments, the first of which is its name. Returns the exit code:
/// 0 for an answer, 1 for bad input and 2 for bad usage.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    run_with(arguments, cluster::unavailable)
}

/// As [`run`], with a way to reach the cluster that `--scheduler` names.
pub fn run_with(arguments: impl IntoIterator<Item = OsString>, connect: Connect) -> u8 {
    memory::ENDS_ON_FAILURE.store(true, Relaxed);
    let outcome = Cli::try_parse_from(arguments)
        .map_err(Into::into)
        .and_then(|cli| dispatch(cli.command, connect));
    memory::ENDS_ON_FAILURE.store(false, Relaxed);
    match outcome.map_err(anyhow::Error::downcast::<clap::Error>) {
        Ok(()) => 0,
        Err(Ok(usage)) => {
            let _ = usage.print();
            usage.exit_code() as u8
        }
        Err(Err(error)) if is_closed_pipe(&error) => 0,
        Err(Err(error)) => {
            console::say(format_args!("error: {error}"));
            if let Some(byway::Error::Usage(_)) = error.downcast_ref() { 2 } else { 1 }
        }
    }
}

fn dispatch(command: Command, connect: Connect) -> Result<()> {
    match command {
        Command::Info(session) => session.run(connect),
        Command::Links(session) => session.run(connect),
        Command::Route(session) => session.run(connect),
        Command::Distances(session) => session.run(connect),
        Command::Farthest(session) => session.run(connect),
        Command::Detours(session) => session.run(connect),
        Command::Scan(session) => session.run(connect),
        Command::Impact(session) => session.run(connect),
        Command::Flows(session) => session.run(connect),
        Command::Demand(session) => session.run(connect),
        Command::Redundancy(session) => session.run(connect),
        Command::Matrix(session) => session.run(connect),
        Command::Eccentricity(session) => session.run(connect),
        Command::Diameter(session) => session.run(connect),
        Command::Solve { problem } => print(problem.solve(io::stdin().lock())?.as_bytes()),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "byway", &mut script);
            print(&script)
        }
    }
}

fn print(bytes: &[u8]) -> Result<()> {
    let mut out = io::stdout().lock();
    Ok(out.write_all(bytes).and_then(|()| out.flush())?)
}

/// Whether the reader of the answer has gone, as `head` does once it has enough.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let kind = match error.downcast_ref() {
        Some(byway::Error::File(error)) => error.io_kind(),
        _ => error.downcast_ref().map(io::Error::kind),
    };
    kind == Some(io::ErrorKind::BrokenPipe)
}
