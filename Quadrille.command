#!/bin/sh
# Starts Quadrille on macOS, where a double-click opens this file in Terminal.
exec sh "$(dirname -- "$0")/Quadrille.sh" "$@"
