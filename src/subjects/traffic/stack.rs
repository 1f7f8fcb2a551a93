//! What a storage stack says about itself, for code that knows no stack by name.

use serde::{Serialize, Serializer};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stack {
    /// What facts and rules call it, as in `nvme`.
    pub id: &'static str,
    /// What a report calls it, as in `NVMe-oF`.
    pub name: &'static str,
    /// Its name where it matters that it runs over RDMA, as in `NFS over RDMA` or `o2ib`.
    pub name_over_rdma: &'static str,
    /// Its name where it runs over TCP, as `iSCSI` is for iSER.
    pub name_over_tcp: &'static str,
    /// The modules, of initiator and target alike, whose entries in the kernel's list of RDMA connections are its traffic.
    pub connection_owners: &'static [&'static str],
}

impl Serialize for Stack {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.id)
    }
}
