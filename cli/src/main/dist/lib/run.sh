# kemiri run: sh run.sh LAUNCHER COMMAND...
# Starts the JVM that serves the command, and then becomes the command. So signals, the terminal and the exit status are
# the command's own. The JVM ends, and removes its folder, when this process is no longer its ancestor.
set -u
kemiri_launcher=$1
shift

KEMIRI_RUN=$(mktemp -d "${TMPDIR:-/tmp}/kemiri-run.XXXXXXXX") || exit 2
case $KEMIRI_RUN in /*) ;; *) KEMIRI_RUN=$PWD/$KEMIRI_RUN ;; esac
if ! { umask >"$KEMIRI_RUN/umask" && mkfifo -m 600 "$KEMIRI_RUN/requests" "$KEMIRI_RUN/started"; }; then
  rm -rf "$KEMIRI_RUN"
  echo "error: kemiri run needs named pipes. Point TMPDIR at a folder that can hold them." >&2
  exit 2
fi

# Ctrl-C is for the command, which may well carry on. A hang-up ends the JVM only by ending the command.
(
  trap '' HUP INT QUIT
  (exec "$kemiri_launcher" as-cmdstan serve "$KEMIRI_RUN" $$ >"$KEMIRI_RUN/started" 2>&1)
  # A JVM that was killed has left its folder, whose CMDSTAN the command needs to the end.
  while [ -d "$KEMIRI_RUN" ] && kill -0 $$; do sleep 1; done
  rm -rf "$KEMIRI_RUN"
) </dev/null >/dev/null 2>&1 &

kemiri_said=
while IFS= read -r kemiri_line && [ "$kemiri_line" != serving ]; do
  kemiri_said="$kemiri_said$kemiri_line
"
done <"$KEMIRI_RUN/started"
if [ "$kemiri_line" != serving ]; then
  rm -rf "$KEMIRI_RUN"
  printf '%s' "${kemiri_said:-error: the JVM for kemiri run did not start
}" >&2
  exit 2
fi

unset KEMIRI_LAUNCHER
CMDSTAN=$KEMIRI_RUN/cmdstan
export KEMIRI_RUN CMDSTAN
exec "$@"
