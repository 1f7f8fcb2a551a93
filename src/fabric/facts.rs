//! What a fabric's rules see. The names of serialized fields never change, and their comments become docs/fabric-facts.md.

use schemars::JsonSchema;
use serde::Serialize;

use super::cabling::CablingFacts;
use super::changes::ChangeFacts;
use super::context::Context;
use super::errors::ErrorFacts;
use super::integrity::IntegrityFacts;
use super::links::LinkFacts;
use super::management::ManagementFacts;
use super::optics::OpticsFacts;
use super::routing::RoutingFacts;
use super::storage::StorageFacts;
use crate::engine::{Vocabulary, schema};

pub const VOCABULARY: Vocabulary =
    Vocabulary { facts: schema::of::<FabricFacts>, read: |_| Err("a rule for a fabric reads no node".into()) };

#[derive(Debug, Serialize, JsonSchema)]
pub struct FabricFacts {
    #[serde(flatten)]
    pub integrity: IntegrityFacts,
    #[serde(flatten)]
    pub cabling: CablingFacts,
    #[serde(flatten)]
    pub links: LinkFacts,
    #[serde(flatten)]
    pub errors: ErrorFacts,
    #[serde(flatten)]
    pub optics: OpticsFacts,
    #[serde(flatten)]
    pub management: ManagementFacts,
    #[serde(flatten)]
    pub routing: RoutingFacts,
    #[serde(flatten)]
    pub storage: StorageFacts,
    #[serde(flatten)]
    pub changes: ChangeFacts,
}

impl FabricFacts {
    pub fn collect(context: &Context) -> Self {
        let cabling = CablingFacts::collect(context);
        Self {
            integrity: IntegrityFacts::collect(context),
            links: LinkFacts::collect(context),
            errors: ErrorFacts::collect(context),
            optics: OpticsFacts::collect(context),
            management: ManagementFacts::collect(context),
            routing: RoutingFacts::collect(context),
            storage: StorageFacts::collect(context),
            changes: ChangeFacts::collect(context, &cabling.cable_gap.items),
            cabling,
        }
    }
}
