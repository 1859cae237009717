#!/bin/sh
# Tests the real window under Xvfb. Give it a program that was built with `--features viewer`, and
# then the names of some checks, to run only those. One check needs the Python package.
set -eu
program=$(realpath "$1")
shift
cd "$(dirname "$0")/../.."
exec xvfb-run -a -s "-screen 0 1280x720x24" python3 tests/debugger/window.py "$program" "$@"
