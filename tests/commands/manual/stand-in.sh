#!/bin/bash
# Stands in, under their names, for the programs that the manual's examples may run. ADVISOR_ROOT is "this node".
case ${0##*/} in
  sudo) exec "$@" ;;
  less) exec /bin/cat "$@" ;;
  clush)
    # The real one, with each node's command run here on that node's manifest.
    options=()
    while [[ $1 != advisor ]]; do options+=("$1") && shift; done
    PATH=$REAL_PATH exec clush -R exec "${options[@]}" env ADVISOR_ROOT=%h.node "${0%/*}/advisor" "${@:2}"
    ;;
  advisor)
    worst_status=2
    case "$* " in
      probe* | serve* | *' --probe '* | *' --scan '* | *' --last-boot '*) echo "this needs the real machine" >&2 && exit 1 ;;
      'rules test '* | *' --test-rules '*) worst_status=0 ;;
      *' --root '*) ;;
      capture* | check* | explain* | facts* | fix* | qos* | tune*) set -- "$@" --root "$ADVISOR_ROOT" ;;
      diff*) [[ ${3:--} != -* ]] || set -- "$@" "$ADVISOR_ROOT" ;;
    esac
    COLUMNS=116 "$ADVISOR" "$@"
    # A finding is no failure of the example.
    exit $(($? > worst_status))
    ;;
  *) PATH=$REAL_PATH exec "${0##*/}" "$@" ;;
esac
