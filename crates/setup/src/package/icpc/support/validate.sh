#!/bin/sh
# Runs a validator that accepts with the exit code 0, and gives the codes of the ICPC format.
"$(dirname "$0")/validator" "$@" && exit 42
exit 43
