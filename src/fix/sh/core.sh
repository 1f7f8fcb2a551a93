# shellcheck shell=sh disable=SC2034,SC2154
# Part of every script from `advisor fix`, which sets node, image, name and steps above it. The other parts follow as needed.
# ---
# How the changes are made. Before each, the script records what it is about to do, and --undo takes back only what is on record.

root=${ADVISOR_ROOT:-} # a copy of the node's files, to rehearse on
disk=$root$image
# A record is kept as long as its change lasts: that of a live value until the next boot, that of a file on the file's disk.
live_records=$root/run/advisor-fix/$name
file_records=$disk/var/lib/advisor-fix/$name
draft='' image_only='' incomplete='' is_repeat='' undid='' saved=''

say() { printf '%s\n' "$1" | tr '\000-\011\013-\037\177' '[?*]' >&2; }
stop() { say "$1 Nothing was changed." && exit 1; }
skip() { say "Left alone: $1" && incomplete=yes && return 1; }
fail() { say "Could not change $1" && incomplete=yes && return 1; }

# is_inside TREE PATH: no link leads PATH out of an image or a rehearsal's tree.
is_inside() (
  [ -n "$1" ] || return 0
  part=$2
  while [ ! -e "$part" ] && [ ! -L "$part" ]; do part=${part%/*}; done
  tree=$(readlink -f -- "$1") && part=$(readlink -f -- "$part") || return 1
  case $part/ in "${tree%/}"/*) return 0 ;; esac
  say "A link leads $2 out of $1." && return 1
)

# A file is written whole under a hidden name, and then renamed.
start_draft() { draft=${1%/*}/.advisor-$name.draft && rm -f -- "$draft"; }
discard_draft() { [ -z "$draft" ] || rm -f -- "$draft"; }

# write_file FILE MODE LINE...
write_file() {
  target=$1 target_mode=$2
  shift 2
  mkdir -p -- "${target%/*}" && start_draft "$target" && printf '%s\n' "$@" >"$draft" &&
    chmod "$target_mode" "$draft" && mv -f -- "$draft" "$target" && return 0
  discard_draft
  return 1
}

# The next `advisor fix` gives another script, which cannot undo this one.
keep_script() {
  if [ ! -f "$0" ] || ! grep -qx "name=$name" -- "$0"; then
    stop 'Save this script in a file and run that, so that it can keep a copy for --undo.'
  fi
  { start_draft "$file_records.sh" && cat -- "$0" >"$draft" && mv -f -- "$draft" "$file_records.sh"; } ||
    stop "Could not keep a copy for --undo in ${file_records%/*}."
}

# one_more_step TEXT
one_more_step() { echo "One more step for a person: $1" && steps=yes; }

has_records() { [ -n "$(find "$live_records" "$file_records" -type f ! -name '.advisor-*' 2>/dev/null)" ]; }

finish() {
  has_records || rm -rf -- "$live_records" "$file_records" "$file_records.sh" "${file_records%/*}/.advisor-$name.draft"
  if [ -n "$undo" ]; then
    [ -z "$incomplete" ] || { say 'What is named above was not undone; the rest was.' && exit 1; }
    [ -n "$undid" ] || stop "This script has nothing to undo. Each that has keeps a copy of itself in ${file_records%/*}."
    echo 'Undone. A module or service that was restarted since keeps its new values until its next restart.'
  elif [ -n "$incomplete" ]; then
    say 'What is named above was not changed; the rest was. Run "advisor fix" again for a script that fits the node as it is now.'
    exit 1
  elif [ -n "$steps" ]; then
    echo 'The changes are made, but the fix is not complete: the steps for a person remain, as listed here or at the top of this script.'
  else
    echo 'Done.'
  fi
}

main() {
  undo=''
  for argument in "$@"; do
    case $argument in
      --undo) undo=yes ;;
      --image-only) image_only=yes ;;
      *) say "usage: $0 [--undo] [--image-only]" && exit 2 ;;
    esac
  done
  if [ -n "$image_only" ] && [ -z "$image" ]; then
    say 'This script was made without --image.' && exit 2
  elif [ -z "$image_only" ] && [ "$(cat -- "$root/proc/sys/kernel/hostname")" != "$node" ]; then
    stop "This script was made for $node."
  elif [ -n "$image" ] && [ ! -d "$disk/etc" ]; then
    stop "$image is no image: it has no etc."
  fi
  umask 022
  export LC_ALL=C
  { is_inside "$root" "$live_records" && is_inside "$root" "$disk" && is_inside "$disk" "$file_records" &&
    mkdir -p -- "${file_records%/*}"; } || stop 'There is no place for the records that --undo needs.'
  # One script at a time, where the file system has locks.
  exec 9<"${file_records%/*}"
  flock 9 2>/dev/null
  trap discard_draft EXIT
  trap 'say "Interrupted. Run the script again to finish, or with --undo."; exit 1' HUP INT TERM
  if [ -n "$undo" ]; then
    undo_changes
  else
    ! has_records || is_repeat=yes
    keep_script
    make_changes
  fi
  finish
}
