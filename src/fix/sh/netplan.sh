# shellcheck shell=sh disable=SC2034,SC2154
# Reading netplan's files.
# ---
# netplan_value PATH: as `on_key get`, for a PATH such as ib0/mtu below network/ethernets. A later file wins.
netplan_value() {
  WANTED=/network/ethernets/$1 awk -v q="'" '
    FNR == 1 { top = braces = 0 }
    {
      sub(/(^|[ \t])#.*/, ""); gsub("[\"" q "]:", ": "); gsub("[\"\r" q "]", ""); gsub(/\[/, "{"); gsub(/\]/, "}")
      match($0, /^ */); indent = RLENGTH
      gsub(/[{},]/, "\n&\n"); count = split($0, parts, "\n")
      for (i = 1; i <= count; i++) {
        part = parts[i]; sub(/^[ \t]+/, "", part)
        braces += (part == "{") - (part == "}")
        if (!match(part, /[ \t]*:([ \t]+|$)/)) continue
        key = substr(part, 1, RSTART - 1); value = substr(part, RSTART + RLENGTH)
        # Within braces, indentation means nothing.
        depth = braces ? 1000 + braces : indent
        while (top && depths[top] >= depth) top--
        top++; depths[top] = depth; path[top] = path[top - 1] "/" key
        if (value ~ /^[*]/ && index(ENVIRON["WANTED"] "/", path[top] "/") == 1) last = "?"
        else if (path[top] == ENVIRON["WANTED"]) last = "=" value
      }
    }
    END { print last }' "$disk"/etc/netplan/*.yaml
}

# read_netplan_match FILE ID: sets $named to the interface that ID stands for, and $now to the hardware address.
read_netplan_match() {
  read_key "$1" "$2" set-name && { [ -n "$now" ] || read_key "$1" "$2" match/name; } || return
  named=$now
  if [ -n "$(netplan_value "$2")" ] && [ -z "$(netplan_value "$2/match")" ]; then
    named=$(printf '%s' "$2" | tr '[:upper:]' '[:lower:]')
  fi
  read_key "$1" "$2" match/macaddress
}
