//! The fleet's status, and the exit status that follows from it.

use crate::check::{Exit, FailOn, Status};
use crate::fleet::summary::Fleet;

pub fn status(fleet: &Fleet) -> Status {
    if fleet.has_judged_nodes() { fleet.worst().map_or(Status::Ok, Status::Found) } else { Status::Unknown }
}

pub fn exit(fleet: &Fleet, fail_on: FailOn) -> Exit {
    status(fleet).exit(fail_on).unless_unjudged(fleet.reported.count > fleet.unjudged.count)
}
