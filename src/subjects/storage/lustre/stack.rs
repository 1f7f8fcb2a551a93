//! How Lustre appears among the storage stacks.

use crate::subjects::traffic::Stack;

/// LNet lists its own interfaces, so the kernel's list of connections is not needed.
pub const STACK: Stack =
    Stack { id: "lustre", name: "Lustre", name_over_rdma: "o2ib", name_over_tcp: "Lustre", connection_owners: &[] };
