# shellcheck shell=bash
# What the checks share. Each takes one argument: the folder given to installer/build as --work.
set -euo pipefail
repository=$(realpath "$(dirname "$0")/../..")
work=$(realpath -m "${1:-$repository/build}")

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

trap 'fail "$BASH_COMMAND"' ERR

# expect CLAIM COMMAND...
expect() {
    "${@:2}" || fail "$1"
    echo "ok: $1"
}

not() { ! "$@"; }

# eventually COMMAND...: tries for up to a minute.
eventually() {
    for _ in $(seq 120); do
        "$@" >/dev/null 2>&1 && return
        sleep 0.5
    done
    return 1
}

# require PROGRAM:PACKAGE...
require() {
    for pair; do
        command -v "${pair%:*}" >/dev/null ||
            fail "this check needs ${pair%:*}. On Debian or Ubuntu: sudo apt-get install ${pair#*:}"
    done
}

# built PATTERN: the newest such file in dist/.
built() {
    find "$repository/dist" -maxdepth 1 -name "$1" -printf '%T@ %p\n' | sort -n | tail -1 |
        cut -d' ' -f2- | grep . || fail "there is no dist/$1. Run installer/build first."
}

smoke() { python3 "$repository/installer/check/smoke.py" "$@"; }

titled() { xdotool search --onlyvisible --name "$1"; }

start_display() {
    rm -f "$work/display"
    Xvfb -displayfd 3 -nolisten unix -screen 0 1366x768x24 3>"$work/display" 2>/dev/null &
    display_pid=$!
    trap 'kill $display_pid' EXIT
    eventually test -s "$work/display" || fail "Xvfb did not start"
    DISPLAY=:$(cat "$work/display")
    export DISPLAY
}
