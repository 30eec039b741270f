//! The steps that every network command takes: read, ask, write.

use std::cell::Cell;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context as _, Result};
use byway::write::{OutputFormat, check_destination};
use byway::{Control, Network, NumberLine, Pages, Scope, Table};
use clap::Args;
use rayon::prelude::*;

use crate::commands::Query;
use crate::context::{Context, Lists, file_of};
use crate::{Connect, console, input::Input, output::Output};

#[derive(Args)]
pub(crate) struct Session<Q: Args> {
    #[command(flatten)]
    query: Q,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    output: Output,
}

impl<Q: Query> Session<Q> {
    pub(crate) fn run(&self, connect: Connect) -> Result<()> {
        let threads =
            rayon::ThreadPoolBuilder::new().num_threads(self.output.threads.unwrap_or(0).into());
        threads.build()?.install(|| self.answer(connect))
    }

    fn answer(&self, connect: Connect) -> Result<()> {
        let started = Instant::now();
        let format = self.output.format()?;
        if let Some(path) = self.output.file() {
            check_destination(path, &self.files().map(Into::into).collect::<Vec<_>>())
                .map_err(byway::Error::from)?;
        }
        let workers =
            self.query.scheduler().map(connect).transpose().map_err(anyhow::Error::msg)?;
        let (reading, quiet) = (self.input.reading.options(), self.output.quiet);
        let mut lists = Lists::default();
        let (network, read) = match (self.input.line(), &self.input.network) {
            (Some(line), _) => {
                console::note(quiet, &line);
                (
                    self.explore(&line, |list| lists.expand(list, &reading, |_| false))?,
                    Duration::ZERO,
                )
            }
            (None, path) => {
                let network = Network::read(path.as_ref().context("no network")?, &reading)?;
                console::note(quiet, format_args!("{network:#}"));
                (network, started.elapsed())
            }
        };
        let has_geometry = format.has_geometry(network.data()).map_err(byway::Error::from)?;
        let control = Arc::new(Control::default());
        let network = workers.map_or(network.clone(), |workers| network.with_workers(workers));
        let mut context =
            Context::new(network.with_control(control.clone()), &self.input, lists, quiet)?;
        if !Q::WEIGHS_CLOSURES {
            context.close()?;
        }
        context.for_report = format == OutputFormat::Html;
        context.for_map = context.for_report || has_geometry;
        let mut watcher = console::Watcher::new(&control, self.query.advice(), quiet);
        let Pages { first, mut rest } = watcher.watch(true, || self.query.ask(&context))?;
        first.about.notes.iter().for_each(|note| context.note(note.for_command()));
        work_out(&first);

        // The later pages of a long answer are worked out while it is being written.
        let query = Cell::new(started.elapsed() - read);
        let rest = Box::new(std::iter::from_fn(|| {
            let asked = Instant::now();
            let page = rest.next();
            query.update(|sum| sum + asked.elapsed());
            page
        }));
        watcher.watch(!self.output.is_terminal(), || self.output.deliver(Pages { first, rest }))?;
        if self.output.timings {
            let [read, query, all] =
                [read, query.get(), started.elapsed()].map(|time| time.as_secs_f64());
            console::say(format_args!(
                "timings: read={read:.6} query={query:.6} write={:.6}",
                all - read - query
            ));
        }
        Ok(())
    }

    /// As much of a number line as the query needs.
    fn explore(
        &self,
        line: &NumberLine,
        mut ids: impl FnMut(&[String]) -> Result<Vec<String>>,
    ) -> Result<Network> {
        let Some((need, [sources, targets])) = self.query.need() else {
            return Ok(line.network()?);
        };
        let (closed, mut scope) = (&self.input.closures, Scope::default());
        (scope.need, scope.sources, scope.targets) = (need, ids(sources)?, ids(targets)?);
        (scope.without_links, scope.without_nodes) =
            (ids(&closed.without_link)?, ids(&closed.without_node)?);
        scope.no_through = ids(&closed.no_through)?;
        Ok(line.part_for(&scope)?)
    }

    /// Every file that is to be read.
    fn files(&self) -> impl Iterator<Item = &Path> {
        let closures = &self.input.closures;
        let lists =
            closures.without_link.iter().chain(&closures.without_node).chain(&closures.no_through);
        let named = [&self.input.network, &self.input.reading.nodes, &self.input.reading.turns]
            .into_iter()
            .flatten()
            .chain(&closures.without_area)
            .map(AsRef::as_ref);
        named.chain(lists.filter_map(|entry| file_of(entry))).chain(self.query.files())
    }
}

/// Makes the lazy columns now, so that their time counts as the query's.
fn work_out(table: &Table) {
    table.columns.par_iter().for_each(|column| _ = column.values.len());
}
