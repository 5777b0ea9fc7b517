# Runs the steps of .ci/run, some in the background, and prints the time of each at the end.

records="$(mktemp -d)"
declare -A background

# step NAME COMMAND...
step() {
  printf '\n== %s\n' "$1"
  local TIMEFORMAT="%0R %0U %0S $1"
  { time "${@:2}" 2>&3 3>&-; } 3>&2 2>>"$records/times"
}

# Makes the rest of a background function use only what the other steps leave of the processor.
give_way() {
  renice --priority 19 $BASHPID >/dev/null
}

# Starts a function, and keeps its output for `finish`.
in_background() {
  # Job control gives it a process group, by which `summarise` can stop all of it.
  set -m
  "$1" </dev/null >"$records/$1" 2>&1 &
  background[$1]=$!
  set +m
}

# Waits for a background function, prints its output, and fails if it did.
finish() {
  local status=0
  wait "${background[$1]}" || status=$?
  unset "background[$1]"
  cat "$records/$1"
  return $status
}

summarise() {
  for group in "${background[@]}"; do kill -- "-$group" 2>/dev/null || true; done
  printf '\n== Time of each step\n   wall     CPU\n'
  touch "$records/times"
  while read -r wall user system name; do
    printf '%5d s %5d s  %s\n' "$wall" $((user + system)) "$name"
  done <"$records/times"
  printf '%5d s          in all, since steps overlap\n' $SECONDS
  rm -rf "$records"
}
trap summarise EXIT
