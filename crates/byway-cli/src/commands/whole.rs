//! The commands that ask about a whole network, and name no node.

use anyhow::Result;
use byway::{Members, Pages};

use super::{Context, Query, one_page};

#[derive(clap::Args)]
pub(crate) struct Info {}

#[derive(clap::Args)]
pub(crate) struct Links {}

#[derive(clap::Args)]
pub(crate) struct Redundancy {}

#[derive(clap::Args)]
pub(crate) struct Diameter {
    /// Ask only about the largest part within which every node reaches every other
    #[arg(long)]
    largest_component: bool,
}

#[derive(clap::Args)]
pub(crate) struct Eccentricity {
    #[command(flatten)]
    among: Diameter,
}

impl Query for Info {
    fn ask<'a>(&self, context: &Context<'a>) -> Result<Pages<'a>> {
        one_page(context.network.info())
    }
}

impl Query for Links {
    fn ask<'a>(&self, context: &Context<'a>) -> Result<Pages<'a>> {
        one_page(context.network.links_table())
    }
}

impl Query for Redundancy {
    fn ask<'a>(&self, context: &Context<'a>) -> Result<Pages<'a>> {
        one_page(context.network.redundancy()?)
    }
}

impl Diameter {
    fn members(&self) -> Members {
        if self.largest_component { Members::LargestComponent } else { Members::All }
    }

    fn explain(&self, context: &Context, is_finite: bool) {
        if !is_finite && !self.largest_component {
            context.places.note(
                "some nodes cannot reach each other; --largest-component asks about those that can",
            );
        }
    }
}

impl Query for Diameter {
    fn ask<'a>(&self, context: &Context<'a>) -> Result<Pages<'a>> {
        let diameter = context.network.diameter(self.members())?;
        self.explain(context, diameter.cost.is_some());
        one_page(diameter)
    }
}

impl Query for Eccentricity {
    fn ask<'a>(&self, context: &Context<'a>) -> Result<Pages<'a>> {
        let eccentricities = context.network.eccentricities(self.among.members())?;
        self.among.explain(context, eccentricities.diameter.is_some());
        one_page(eccentricities)
    }
}
