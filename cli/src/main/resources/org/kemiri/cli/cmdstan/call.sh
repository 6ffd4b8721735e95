# Has the JVM of 'kemiri run' run a tool, and exits with its status. It returns if the tool needs a JVM of its own.
served() {
  # Such names would mean the other process's streams.
  case "$*" in */dev/std* | */dev/fd/* | */dev/tty* | */proc/self/*) return ;; esac
  call=$KEMIRI_RUN/call-$$
  # A pipe opens at once for reading and writing. With only the writing end kept, a write fails if the JVM has gone.
  (
    { umask && printf '\0%s' "$PWD" "${STAN_NUM_THREADS-}" "$@"; } >"$call.request" &&
      mkfifo -m 600 "$call.reply" &&
      exec 3<>"$KEMIRI_RUN/requests" 4>"$KEMIRI_RUN/requests" 3>&- &&
      [ -p "$KEMIRI_RUN/requests" ] &&
      echo $$ >&4
  ) 2>/dev/null || return
  while IFS= read -r line; do
    case $line in
      1*) printf '%s\n' "${line#1}" || exit 1 ;;
      2*) printf '%s\n' "${line#2}" >&2 ;;
      =*) exit "${line#=}" ;;
      declined) return ;;
    esac
  done <"$call.reply"
  echo "Exception: the JVM of 'kemiri run' ended during this call" >&2
  exit 1
}
