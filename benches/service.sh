#!/bin/bash
# The daemon against prometheus-node-exporter's infiniband collector, on the same tree of eight cards, on loopback.
# It fails if a target is missed.
#
# usage: benches/service.sh ADVISOR
set -euo pipefail
# shellcheck source=benches/judge.sh
. "$(dirname "$0")/judge.sh"
advisor=$1
work=$(mktemp -d)
trap 'kill $(jobs -p); rm -rf "$work"' EXIT
ours=http://127.0.0.1:28770/metrics theirs=http://127.0.0.1:28771/metrics

for card in {0..7}; do
  device=$work/node/sys/class/infiniband/mlx5_$card
  mkdir -p "$device"/ports/1/counters
  for file in 'board_id=MT_0000000838' 'fw_ver=28.39.1002' 'hca_type=MT4129' 'node_type=1: CA' \
    ports/1/{'state=4: ACTIVE','phys_state=5: LinkUp','rate=400 Gb/sec (4X NDR)',link_layer=InfiniBand} \
    ports/1/counters/{link_{downed,error_recovery},symbol_error,local_link_integrity_errors,excessive_buffer_overrun_errors}=0 \
    ports/1/counters/port_{rcv_{,remote_physical_,switch_relay_,constraint_}errors,xmit_{discards,constraint_errors}}=0 \
    ports/1/counters/port_{rcv_data,xmit_data,xmit_wait}=918273645; do
    echo "${file#*=}" >"$device/${file%%=*}"
  done
done

get() { curl -sSf --noproxy '*' --retry 20 --retry-connrefused --retry-delay 1 "$1" 2>/dev/null; }
# memory FIELD PID, in KiB
memory() { awk -v field="$1:" '$1 == field {print $2}' "/proc/$2/status"; }
rate() { wrk -t 1 -c 8 -d 5 "$1" | awk '/Non-2xx|Socket errors/ {exit 1} /^Requests.sec/ {print $2}'; }
median() { printf '%s\n' "$@" | sort -g | sed -n "$((($# + 1) / 2))p"; }

echo 'interval_seconds: 1' >"$work/advisor.yaml"
"$advisor" serve --root "$work/node" --config "$work/advisor.yaml" --listen 127.0.0.1:28770 2>/dev/null &
daemon=$!
prometheus-node-exporter --path.sysfs "$work/node/sys" --collector.disable-defaults --collector.infiniband \
  --web.disable-exporter-metrics --web.listen-address 127.0.0.1:28771 2>/dev/null &
exporter=$!
for url in $ours $theirs; do
  get "$url" >"$work/page"
  grep -q 'mlx5_7.* 3.\?67309458' "$work/page" || { echo "$url lacks the cards' counters" >&2; exit 1; }
  echo "$url: $(grep -vc '^#' "$work/page") series, $(wc -c <"$work/page") bytes"
done
judge "resident KiB after one scrape" "$(memory VmRSS $daemon)" "$(memory VmRSS $exporter)" 'ratio <= 1'

our_rates=() their_rates=()
for _ in 1 2 3; do
  our_rates+=("$(rate $ours)") their_rates+=("$(rate $theirs)")
done
judge "requests a second" "$(median "${our_rates[@]}")" "$(median "${their_rates[@]}")" 'ratio >= 20'
judge "peak resident KiB" "$(memory VmHWM $daemon)" "$(memory VmHWM $exporter)" 'ratio <= 1'

wrk -t 1 -c 200 -d 30 $ours | tee "$work/load"
! grep -q 'Non-2xx\|Socket errors' "$work/load" || miss "200 clients got errors"

# Each reload is followed by a check, so this also shows a leak in reloading.
checks() { get $ours | sed -n 's/^advisor_checks_total //p'; }
cycle() {
  local goal=$(($(checks) + $1))
  while (($(checks) < goal)); do
    for _ in {1..50}; do kill -HUP $daemon && sleep 0.002; done
  done
}
cycle 500
before=$(memory VmRSS $daemon)
cycle 10000
judge "resident KiB after 10,000 more checks" "$(memory VmRSS $daemon)" "$before" 'ratio <= 1.05'
finish
