#!/bin/sh
# Gradescope runs this once, as root, when it builds the autograder's image.
set -eu
root=${AUTOGRADER_ROOT:-/autograder}

missing=
need() {
    command -v "$1" >/dev/null || { shift; missing="$missing $*"; }
}
@NEEDS@
if [ -n "$missing" ]; then
    export DEBIAN_FRONTEND=noninteractive
    # shellcheck disable=SC2086
    { apt-get update && apt-get install -y --no-install-recommends $missing; } ||
        echo "warning: could not install$missing; programs that need them will not be graded" >&2
fi

chmod +x "$root/source/tentti"
if ! "$root/source/tentti" --version; then
    echo "This tentti does not run here. Export again with --binary and a build for this image." >&2
    exit 1
fi
"$root/source/tentti" show "$root/source/task" >/dev/null
"$root/source/tentti" doctor || true
