//! The counters of a port, by the names that the tools give them.

use strum::{EnumString, IntoStaticStr};

use crate::subjects::hca::saturation_value;

/// The second names are those of old versions of infiniband-diags.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumString, IntoStaticStr)]
pub enum Counter {
    #[strum(to_string = "SymbolErrorCounter", serialize = "SymbolErrors")]
    SymbolErrors,
    #[strum(to_string = "LinkErrorRecoveryCounter", serialize = "LinkRecovers")]
    Recoveries,
    #[strum(to_string = "LinkDownedCounter", serialize = "LinkDowned")]
    LinkDowns,
    #[strum(to_string = "PortRcvErrors", serialize = "RcvErrors")]
    ReceiveErrors,
    #[strum(to_string = "PortRcvRemotePhysicalErrors", serialize = "RcvRemotePhysErrors")]
    RemoteErrors,
    #[strum(to_string = "PortXmitDiscards", serialize = "XmtDiscards")]
    Discards,
    #[strum(to_string = "PortXmitConstraintErrors", serialize = "XmtConstraintErrors")]
    TransmitConstraintErrors,
    #[strum(to_string = "PortRcvConstraintErrors", serialize = "RcvConstraintErrors")]
    ReceiveConstraintErrors,
    #[strum(to_string = "LocalLinkIntegrityErrors", serialize = "LinkIntegrityErrors")]
    IntegrityErrors,
    #[strum(to_string = "ExcessiveBufferOverrunErrors", serialize = "ExcBufOverrunErrors")]
    Overruns,

    // These rise on a healthy fabric. They only show which of two readings came first.
    #[strum(to_string = "PortRcvSwitchRelayErrors", serialize = "RcvSwRelayErrors")]
    RelayErrors,
    #[strum(to_string = "VL15Dropped")]
    ManagementDrops,
    #[strum(to_string = "PortXmitWait", serialize = "XmtWait")]
    Waits,
    #[strum(to_string = "PortXmitData", serialize = "XmtData")]
    SentData,

    #[strum(to_string = "PortInactiveDiscards")]
    InactiveDiscards,
    #[strum(to_string = "PortNeighborMTUDiscards")]
    MtuDiscards,
    #[strum(to_string = "PortSwLifetimeLimitDiscards")]
    LifetimeDiscards,
    #[strum(to_string = "PortSwHOQLifetimeLimitDiscards")]
    HeadOfQueueDiscards,

    #[strum(to_string = "PortLocalPhysicalErrors")]
    DamagedPackets,
    #[strum(to_string = "PortMalformedPktErrors")]
    MalformedPackets,
    #[strum(to_string = "PortBufferOverrunErrors")]
    OverrunPackets,
    #[strum(to_string = "PortDLIDMappingErrors")]
    UnroutedPackets,
}

impl Counter {
    /// Those that stay at zero on a healthy link, each with its name in sysfs.
    const ERRORS: [(Self, &str); 10] = [
        (Self::SymbolErrors, "symbol_error"),
        (Self::Recoveries, "link_error_recovery"),
        (Self::LinkDowns, "link_downed"),
        (Self::ReceiveErrors, "port_rcv_errors"),
        (Self::RemoteErrors, "port_rcv_remote_physical_errors"),
        (Self::Discards, "port_xmit_discards"),
        (Self::TransmitConstraintErrors, "port_xmit_constraint_errors"),
        (Self::ReceiveConstraintErrors, "port_rcv_constraint_errors"),
        (Self::IntegrityErrors, "local_link_integrity_errors"),
        (Self::Overruns, "excessive_buffer_overrun_errors"),
    ];
    /// What `perfquery -D` breaks the discards into, in the order of the attribute's fields.
    pub const DISCARD_DETAILS: [Self; 4] =
        [Self::InactiveDiscards, Self::MtuDiscards, Self::LifetimeDiscards, Self::HeadOfQueueDiscards];
    /// Likewise for `perfquery -E` and the receive errors.
    pub const RECEIVE_DETAILS: [Self; 4] =
        [Self::DamagedPackets, Self::MalformedPackets, Self::OverrunPackets, Self::UnroutedPackets];

    pub fn errors() -> impl Iterator<Item = Self> {
        Self::ERRORS.into_iter().map(|(counter, _)| counter)
    }

    pub fn is_error(self) -> bool {
        Self::errors().any(|error| error == self)
    }

    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Where an error counter stops, unless it is read in its 64-bit form.
    pub fn maximum(self) -> Option<u64> {
        saturation_value(Self::ERRORS.iter().find(|(counter, _)| *counter == self)?.1)
    }
}
