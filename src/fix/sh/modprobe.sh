# shellcheck shell=sh disable=SC2034,SC2154
# Module options.
# ---
# Prints modprobe's files in its order. A name in an earlier folder hides the same name in a later one.
modprobe_files() {
  set -- "$disk/etc" "$disk/run" "$disk/usr/local/lib" "$disk/usr/lib" "$disk/lib"
  for folder in "$@"; do
    for file in "$folder"/modprobe.d/*.conf; do printf '%s\n' "${file##*/}"; done
  done | sort -u | while IFS= read -r file; do
    for folder in "$@"; do
      if [ -e "$folder/modprobe.d/$file" ] || [ -L "$folder/modprobe.d/$file" ]; then
        cat -- "$folder/modprobe.d/$file" 2>/dev/null
        printf '\n\n'
        break
      fi
    done
  done
}

# Prints each MODULE.PARAMETER=VALUE of the kernel's command line as a line of such a file.
kernel_options() {
  [ -n "$image_only" ] || [ ! -f "$root/proc/cmdline" ] ||
    tr ' ' '\n' <"$root/proc/cmdline" | sed -n 's/^\([^.=]*\)\.\([^.=]*=\)/options \1 \2/p'
}

# option_is MODULE PARAMETER CHECKED NEW: the last value that the module would be given is one of these two.
option_is() {
  now=$({ modprobe_files && kernel_options; } | MODULE=$1 KEY=$2 CHECKED=$3 awk '
    { $0 = start $0; start = "" }
    sub(/\\$/, "") { start = $0; next }
    { gsub(/["\r]/, ""); gsub(/-/, "_", $2) }
    $1 == "alias" { gsub(/-/, "_", $3); if ($3 == ENVIRON["MODULE"]) is_alias[$2] = 1 }
    $1 == "options" {
      for (i = 3; i <= NF; i++) {
        key = value = $i; sub(/=.*/, "", key); gsub(/-/, "_", key); if (!sub(/^[^=]*=/, "", value)) value = 1
        if (key == ENVIRON["KEY"]) { modules[++count] = $2; values[count] = value "" }
      }
    }
    END {
      # The checked value may be on an alias of the module.
      for (i = 1; i <= count; i++)
        if (modules[i] == ENVIRON["MODULE"] || is_alias[modules[i]] && values[i] == ENVIRON["CHECKED"]) last = values[i]
      print last
    }') || fail "$1.$2" || return
  if [ "$now" != "$4" ] && kernel_options | tr - _ | grep -qF "options $1 $2="; then
    skip "$1.$2 is now set on the kernel's command line, which overrides every file."
  elif [ "$now" != "$3" ] && [ "$now" != "$4" ]; then
    skip "$1.$2 was ${3:-not seen} at the check, and is now ${now:-not set}."
  fi
}
