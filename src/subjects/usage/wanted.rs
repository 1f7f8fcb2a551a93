//! Which storage is set up to run over RDMA on this node, whether or not there is a card for it.
//!
//! One image often serves nodes with and without cards, so a file of options that nothing has acted on proves nothing.

use crate::fact::{Evidence, Fact, List};
use crate::reader::Node;
use crate::subjects::modprobe::Modules;
use crate::subjects::storage::Storage;
use crate::subjects::traffic::Stack;

const FSTAB: &str = "/etc/fstab";

pub struct Wanted {
    /// As in `LNet's o2ib(ib0)`.
    pub by: Fact<Vec<String>>,
    /// IPoIB or SRP is set up, so Ethernet will not do.
    pub needs_fabric_card: Fact<bool>,
}

/// The name of something that wants RDMA, if it does.
type Claim = Fact<Option<String>>;

fn claim(holds: Fact<bool>, name: impl Into<String>) -> Claim {
    holds.assume_if_absent(false).map(|holds| holds.then(|| name.into()))
}

/// A list that could not be read may hide a claim.
fn unread<T>(list: &List<T>) -> Claim {
    claim(list.includes(false), "")
}

impl Wanted {
    pub fn collect(node: &Node, modules: &Modules, storage: &Storage, has_lost_fabric: Fact<bool>) -> Self {
        let fstab = node.text_or_empty(FSTAB);
        let mounts_lustre = fstab_has(&fstab, |kind, _| kind == "lustre");
        let starts_lnet = modules.is_loaded("lnet").or(mounts_lustre).assume_if_absent(false);
        let mut claims = Vec::new();
        let mut fabric_claims = vec![has_lost_fabric];

        for found in &storage.lnet.lnet_interface.items {
            let is_meant = found.should_run.clone().or(found.is_needed.clone()).or(found.is_running.clone());
            let is_wanted = Fact::all([found.kind.is("o2ib".into()), is_meant.uncited(), starts_lnet.clone()]);
            if found.interface.starts_with("ib") {
                fabric_claims.push(is_wanted.clone().assume_if_absent(false).and(!found.exists.clone()));
            }
            claims.push(claim(is_wanted, format!("LNet's {}", found.name)));
        }
        claims.push(claim(starts_lnet.clone().and(storage.lnet.lnet_interface.includes(false)), ""));
        // The address that `ip2nets` would match goes with the card.
        let names_o2ib =
            modules.next_value("lnet", "ip2nets").map(|text| text.iter().any(|text| text.contains("o2ib")));
        let conf = &storage.lnet.lnet_conf;
        let conf_lost_it =
            Fact::all([starts_lnet.clone(), conf.has_o2ib_ip2nets.clone(), conf.matches_nothing.clone()]);
        claims.push(claim(conf_lost_it, "LNet's o2ib network in /etc/lnet.conf"));
        let matches_nothing = !storage.lnet.lnet_options.ip2nets_matches.clone();
        claims.push(claim(Fact::all([starts_lnet, names_o2ib, matches_nothing]), "LNet's o2ib network in ip2nets"));

        // Without `verbsPorts` the daemon does not start RDMA.
        let scale = &storage.scale.scale;
        let in_force =
            scale.wants_rdma.and_then(|&wants| if wants { scale.verbs_ports.clone() } else { Fact::known(Vec::new()) });
        // Only root can ask the daemon.
        let ports = in_force.or_on_any_gap(|| scale.next_ports.clone());
        let name = format!("Storage Scale on {}", ports.get().map(|ports| ports.join(" ")).unwrap_or_default());
        claims.push(claim(scale.is_present.clone().and(ports.map(|ports| !ports.is_empty())), name));

        let nfs = &storage.nfs.nfs_mount;
        claims.extend(nfs.items.iter().map(|mount| claim(mount.is_rdma.clone(), format!("NFS on {}", mount.name))));
        let is_nfs_over_rdma = |kind: &str, options: &[&str]| {
            kind.starts_with("nfs")
                && options.iter().any(|option| ["rdma", "proto=rdma", "proto=rdma6"].contains(option))
        };
        if !nfs.items.iter().any(|mount| mount.is_rdma.holds(true)) {
            claims.push(claim(fstab_has(&fstab, is_nfs_over_rdma), "NFS in /etc/fstab"));
        }

        let (iser, srp, nvme) = (&storage.scsi.iser_session, &storage.scsi.srp_host, &storage.nvme.nvme_controller);
        let has_srp = srp.any(|host| Fact::known(true).because(&host.port));
        fabric_claims.push(has_srp.clone().assume_if_absent(false));
        claims.extend([
            unread(nfs),
            claim(iser.any(|session| Fact::known(true).because(&session.state)), "iSER"),
            claim(has_srp, "SRP"),
            claim(nvme.any(|controller| Fact::known(true).because(&controller.state)), "NVMe over RDMA"),
        ]);
        let beegfs = storage.traffic.any(|flow| flow.stack == Stack::Beegfs && flow.is_rdma);
        claims.push(claim(Fact::known(beegfs.holds(true)), "BeeGFS"));

        Self { by: Fact::found_by(claims), needs_fabric_card: Fact::any(fabric_claims) }
    }
}

/// Whether an entry that is mounted without being asked for passes `test`, which is given its type and options.
fn fstab_has(fstab: &Fact<String>, test: impl Fn(&str, &[&str]) -> bool) -> Fact<bool> {
    fstab.and_then(|text| {
        for (number, line) in (1..).zip(text.lines()) {
            let [source, target, kind, options, ..] = line.split_whitespace().collect::<Vec<_>>()[..] else { continue };
            let options: Vec<&str> = options.split(',').collect();
            let is_manual = options.contains(&"noauto") && !options.contains(&"x-systemd.automount");
            if !source.starts_with('#') && !is_manual && test(kind, &options) {
                // The options may hold secrets.
                let shown = Evidence::new(FSTAB, Some(number), format!("{source} {target} {kind}"));
                return Fact::known(true).citing([shown]);
            }
        }
        Fact::known(false)
    })
}
