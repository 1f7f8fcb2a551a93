#!/bin/bash
# `advisor fabric` against ibdmchk, on 2,000 hosts that OpenSM routes in ibsim; then 20,000 hosts against 2,000.
# It fails if a target is missed, or if advisor does not find just the planted faults.
#
# usage: benches/fabric.sh ADVISOR [RUNS]
set -euo pipefail
# shellcheck source=benches/judge.sh
. "$(dirname "$0")/judge.sh"
advisor=$(realpath "$1") runs=${2:-5} topology=$(realpath "$(dirname "$0")/fabric-topology")
preload=$(find /usr/lib* -maxdepth 3 -name libumad2sim.so -print -quit)
: "${preload:?libumad2sim.so is missing}"
work=$(mktemp -d)
stop_simulator() { for job in $(jobs -p); do { kill -9 "$job" && wait "$job"; } || true; done 2>/dev/null; }
trap 'stop_simulator; rm -rf "$work"' EXIT
cd "$work"
export PATH=$PATH:/usr/sbin:/sbin LC_ALL=C
export IBSIM_SOCKNAME=advisor${work##*/} SIM_HOST='oss0001 mlx5_0' OSM_TMP_DIR=$work OSM_CACHE_DIR=$work
ulimit -c 0

fail() { echo "$1" >&2 && exit 1; }

# await TEXT FILE
await() {
  for _ in {1..3000}; do
    if grep -qas "$1" "$2"; then return; fi
    sleep 0.1
  done
  fail "gave up waiting for '$1' in $2"
}

# measure NAME COMMAND...: adds a line of wall ms, CPU ms and peak KiB to NAME.times. Only bash's `time` shows ms.
measure() {
  local TIMEFORMAT='%3R %3U %3S'
  { time command time -q -f %M -o peak "${@:2}" >"$1.out" 2>"$1.err" || true; } 2>seconds
  awk -v peak="$(<peak)" '{print $1 * 1000, ($2 + $3) * 1000, peak}' seconds >>"$1.times"
}

# ranked NAME COLUMN RANK
ranked() { cut -d ' ' -f "$2" "$1.times" | sort -g | sed -n "$3p"; }
median() { ranked "$1" "$2" $(((runs + 1) / 2)); }

# verify NAME ADAPTERS LINKS [CONDITION]
verify() {
  jq -e --argjson adapters "$2" --argjson links "$3" '
    def found($rule): [.findings[] | select(.rule == $rule) | .summary];
    def found_once($rule; $place): found($rule) | length == 1 and (.[0] | test($place + "\\b"));
    .unjudged == null and .counts.adapters == $adapters and .counts.links == $links
      and found_once("fabric-link-narrow"; "leaf2 port 3") and found_once("fabric-link-slow"; "leaf3 port 21")
      and found_once("fabric-uplink-missing"; "leaf4") and '"${4:-true}" "$1.out" >/dev/null ||
    fail "advisor's answer on $1 is wrong: $(head -c 1000 "$1.err" "$1.out")"
}

# With the preloaded library a tool can reach nothing but this simulator. Log bit 0x40 has OpenSM write opensm.fdbs.
"$topology" faulty 1 100 >net
ibsim -s -n -N 2200 -S 130 -P 10000 net >ibsim.log 2>&1 &
await "@$IBSIM_SOCKNAME:out9" /proc/net/unix
LD_PRELOAD=$preload opensm -F /dev/null -R ftree -d2 -D 0x43 -s 0 -f opensm.log >/dev/null 2>&1 &
await 'SUBNET UP' opensm.log
LD_PRELOAD=$preload ibnetdiscover >ibnetdiscover.txt 2>tools.log
LD_PRELOAD=$preload dump_fts >dump_fts.txt 2>>tools.log
stop_simulator
echo "2,000 hosts: $(($(wc -c <dump_fts.txt) >> 20)) MiB of routes"

"$topology" faulty 5 20 20 >small.txt
"$topology" faulty 50 20 20 >large.txt
for ((run = 0; run < runs; run++)); do
  measure routed "$advisor" fabric ibnetdiscover.txt dump_fts.txt --servers 'oss[0001-0100]' --format json
  verify routed 2000 3999 '(found("fabric-servers-share-link") | length > 0)'
  # It crashes once its report is printed, so its status says nothing.
  measure ibdmchk ibdmchk -s opensm-subnet.lst -f opensm.fdbs -m opensm.mcfdbs
  grep -q 'Scanned:3998000 CA to CA paths' ibdmchk.out || fail "ibdmchk did not trace every path: $(tail ibdmchk.out)"
  measure small "$advisor" fabric small.txt --servers 'oss[0001-0100]' --format json
  verify small 2000 5999 '(.findings | length == 3)'
  measure large "$advisor" fabric large.txt --servers 'oss[0001-1000]' --format json
  verify large 20000 59999 '(.findings | length == 3)'
done

judge "median ms on 2,000 hosts with routes, advisor and ibdmchk" "$(median routed 1)" "$(median ibdmchk 1)" 'ratio <= 0.2'
judge "peak resident KiB, and the limit" "$(ranked routed 3 "$runs")" $((128 << 10)) 'ratio <= 1'
judge "median CPU ms on a topology, 20,000 and 2,000 hosts" "$(median large 2)" "$(median small 2)" 'ratio <= 12'
finish
