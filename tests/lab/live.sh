#!/bin/bash
# For `guest`: the live source against a real kernel, with Soft-RoCE and real modules.
set -u
# shellcheck source=tests/lab/checks.sh
. /lab/checks.sh
check() { "$@" advisor check --format json; }
nobody=(setpriv --reuid 65534 --regid 65534 --clear-groups)
rules='[.findings[] | select(.severity != "info") | "\(.rule) \(.subject)"] | sort'

expect "without RDMA there is nothing to check" '.status == "ok" and .facts.rdma.has_hardware == false' "$(check)"

soft_roce fast0 d0 192.0.2.1/24
expect "Soft-RoCE is known by more than its name" \
  '.facts.hca[0].driver == "rxe" and (.facts.port[0] | .state == "active" and .ethernet_mtu == 9000) and .facts.subnet[0].name == "192.0.2.0/24"' "$(check)"
expect "the IPv4 GID is found" 'any(.facts.port[0].gids[]; .gid == "::ffff:192.0.2.1" and .kind == "RoCE v2")' "$(check)"
expect "root gets no warning and no unknown" "($rules) == [] and .unknown == []" "$(check)"

cat >/etc/modprobe.d/lab.conf <<'CONF'
options ib_ipoib send_queue_size=300 recv_queue_size=0x100 recv_queue=1 # debug_level=1
options ib_iser always_register=1
options ib_srp cmd_sg_entries=999
options ib_core force_mr=1
CONF
modprobe -a ib_ipoib ib_iser ib_srp
expect "the kernel does apply an option after a hash" '. == 1' "$(cat /sys/module/ib_ipoib/parameters/debug_level)"
faults='["modprobe-option-after-hash /etc/modprobe.d/lab.conf:1", "modprobe-unknown-parameter ib_ipoib.recv_queue"]'
expect "rounding, spelling and hidden parameters are no faults" "($rules) == $faults" "$(check)"
expect "an ordinary user finds the same" "($rules) == $faults and any(.unknown[]; .reason | startswith(\"permission denied\"))" \
  "$(check "${nobody[@]}")"

echo 'options ib_iser max_lun=7' >/etc/modprobe.d/lab.conf
expect "an edit is not running" "($rules) == [\"modprobe-value-not-running ib_iser.max_lun\"]" "$(check)"
(cd "/lib/modules/$(uname -r)" && find . -name 'ib_iser.ko*' | cpio -o -H newc --quiet | xz --check=crc32) >"/boot/initrd.img-$(uname -r)"
touch -d '1 hour ago' "/boot/initrd.img-$(uname -r)"
expect "an older initramfs is named" "($rules) == [\"modprobe-stale-initramfs ib_iser.max_lun\"]" "$(check)"
modprobe -r ib_iser && modprobe ib_iser
expect "a reload clears it" "($rules) == []" "$(check)"

modprobe -r ib_srp
expect_srp_refusals modprobe-invalid-value \
  ch_count=0x10 ch_count=010 ch_count=+4 ch_count=8k ch_count=-1 ch_count=08 'ch_count = 1' 'ch_count="4"' ch_count=4294967296 ch_count \
  allow_ext_sg allow_ext_sg=off allow_ext_sg=True allow_ext_sg=2 '-- ch_count=x' 'ch-count=1,allow_ext_sg=1'
rm /etc/modprobe.d/lab.conf

(ulimit -l 64 && exec "${nobody[@]}" sleep 600 3<>/dev/infiniband/uverbs0) &
sleep 2
expect "a real process's memlock limit is read" "($rules) == [\"memory-lock-limit-low sleep\"]" "$(check)"
kill $!

soft_roce fast1 d1 192.0.2.2/24
ib_write_bw -d fast0 -x 1 -F -n 5 >/dev/null 2>&1 &
sleep 3
ib_write_bw -d fast0 -x 1 -F -n 5 127.0.0.1 >/dev/null 2>&1
expect "traffic shows software RDMA in use" 'any(.findings[]; .rule == "hca-software-rdma")' "$(check)"
expect "two interfaces share a subnet" "($rules) == [\"net-arp-flux 192.0.2.0/24\"]" "$(check)"
bash -c "$(check | jq -r '.findings[] | select(.rule == "net-arp-flux").fix.actions[].command')" >/dev/null
expect "the printed command clears that" "($rules) == []" "$(check)"

mkdir /tmp/rules
cat >/tmp/rules/site-reads.yaml <<'RULE'
id: site-reads
severity: info
reads:
  queue: { file: /sys/class/net/d0/tx_queue_len }
  backlog: { sysctl: net.core.somaxconn }
  disks: { module: brd }
  loaded: { log: "^brd: module loaded" }
when: reads.queue.text | int == 77 and reads.backlog.text | int == 55 and reads.loaded.count >= 0
summary: "{% if reads.disks.is_loaded %}loaded{% else %}not loaded{% endif %}, {{ reads.loaded.count }} in the log"
RULE
ip link set d0 txqueuelen 77
echo 55 >/proc/sys/net/core/somaxconn
summary='[.findings[] | select(.rule == "site-reads").summary]'
check_reads() { advisor check --rules /tmp/rules --format json "$@"; }
expect "a site's rule reads a file, a sysctl, a module and the log" "$summary == [\"not loaded, 0 in the log\"]" "$(check_reads)"
modprobe brd
expect "it sees the module come" "$summary == [\"loaded, 1 in the log\"]" "$(check_reads)"
advisor capture --rules /tmp/rules -o /tmp/reads.tar.gz
expect "and says the same on a capture" "$summary == [\"loaded, 1 in the log\"]" "$(check_reads --root /tmp/reads.tar.gz)"

expect "a network namespace gives unknown" 'any(.unknown[]; .reason | contains("network namespace"))' "$(check unshare --net)"
expect "a container's files are not the node's" 'any(.unknown[]; .reason | contains("container")) and .facts.parameter == null' \
  "$(check unshare --pid --fork --mount-proc)"

modprobe -a brd dm-mod
echo '0 8 linear /dev/ram0 0' | dmsetup create --noudevsync stuck
dmsetup suspend --noudevsync stuck
ln -s /dev/dm-0 /etc/modprobe.d/stuck.conf
expect "a read that cannot be killed is given up and named" \
  'any(.unknown[]; .reason == "timed out: /etc/modprobe.d/stuck.conf") and .facts.port[0].state == "active"' \
  "$(timeout 60 bash -c 'advisor check --format json | cat')"
rm /etc/modprobe.d/stuck.conf
mount --bind /dev/dm-0 /sys/devices/system/cpu/cpu1/online
expect "in a batch, the file that hangs is the one named" \
  '[.unknown[].reason | select(startswith("timed out"))] | unique == ["timed out: /sys/devices/system/cpu/cpu1/online"]' "$(check)"
dmsetup resume --noudevsync stuck
finish
