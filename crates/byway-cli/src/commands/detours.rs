//! `byway detours`.

use std::path::Path;

use anyhow::Result;
use byway::{Close, Need, Pages};

use super::{Context, Query, one_of, one_page, route::Ends};

#[derive(clap::Args)]
pub(crate) struct Detours {
    #[command(flatten)]
    ends: Ends,
    /// What to close
    #[arg(long, value_name = "WHAT", default_value = "links")]
    #[arg(value_parser = one_of::<Close>(&["links", "nodes"]))]
    close: Close,
    /// Give a row for every link or node of the network, on the route or not
    #[arg(long)]
    all: bool,
    /// Give each detour's nodes and links too
    #[arg(long)]
    routes: bool,
}

impl Query for Detours {
    fn ask<'a>(&'a self, context: &'a Context) -> Result<Pages<'a>> {
        let (from, to) = self.ends.find(context)?;
        let detours = context.network().detours(from, to, self.close)?;
        // A report finds the detours that it draws for itself.
        if self.routes && !context.for_report {
            Ok(detours.into_pages_with_routes(self.all)?)
        } else if self.all {
            one_page(detours.into_table_of_all())
        } else {
            one_page(detours)
        }
    }

    fn files(&self) -> Vec<&Path> {
        self.ends.files()
    }

    fn need(&self) -> Option<(Need, [&[String]; 2])> {
        (!self.all).then(|| (Need::Detours(self.close), self.ends.lists()))
    }
}
