#!/bin/sh
# Starts Quadrille on Linux, and on macOS by way of Quadrille.command.
self=$(readlink -f -- "$0" 2>/dev/null) || self=$0
here=$(CDPATH='' cd -- "$(dirname -- "$self")" && pwd)
self=$here/$(basename -- "$self")

python=
for candidate in python3 python python3.15 python3.14 python3.13 python3.12 python3.11 \
    /opt/homebrew/bin/python3 /usr/local/bin/python3 "$here/.venv/bin/python"; do
    if "$candidate" -S -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
        python=$candidate
        break
    fi
done

play() {
    if [ -z "$python" ]; then
        echo "Quadrille needs Python 3.11 or newer. Install it from https://www.python.org/downloads/" >&2
        return 1
    fi
    "$python" "$here/main.py" "$@"
}

# Runs a command in a new terminal window; fails if the desktop has none.
in_terminal() {
    [ -n "$DISPLAY$WAYLAND_DISPLAY" ] && [ -z "$QUADRILLE_IN_TERMINAL" ] || return 1
    for terminal in gnome-terminal:-- ptyxis:-- kgx:-- konsole:-e xfce4-terminal:-x mate-terminal:-x \
        x-terminal-emulator:-e xterm:-e; do
        if command -v "${terminal%:*}" >/dev/null; then
            QUADRILLE_IN_TERMINAL=1 "${terminal%:*}" "${terminal#*:}" "$@" && return
        fi
    done
    return 1
}

if [ -t 2 ]; then
    play "$@" && exit
    status=$?
    printf '\nPress Enter to close. ' >&2
    read -r _
    exit $status
fi

# A double-click gives no terminal: open one for the first run's progress, or to show an error.
if [ -z "$python" ] || ! "$python" "$here/tools/environment.py"; then
    in_terminal sh "$self" "$@" && exit
fi
{ errors=$(play "$@" 2>&1 >&3); } 3>&1
status=$?
[ -z "$errors" ] || printf '%s\n' "$errors" >&2
if [ $status -ne 0 ] && [ -n "$errors" ]; then
    errors=$(printf '%s\n' "$errors" | tail -n 15)
    in_terminal sh -c 'printf "%s\n\nPress Enter to close. " "$1"; read -r _' sh "$errors" ||
        zenity --error --no-markup --title=Quadrille --text="$errors" 2>/dev/null ||
        notify-send -- Quadrille "$errors" 2>/dev/null
fi
exit $status
