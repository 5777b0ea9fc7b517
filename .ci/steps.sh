# Runs the steps of .ci/run, some in the background, and prints the time of each at the end.

records="$(mktemp -d)"
declare -A background
remark=

# step NAME COMMAND...
step() {
  printf '\n== %s\n' "$1"
  local started=$SECONDS
  "${@:2}"
  printf '%5d s  %s%s\n' $((SECONDS - started)) "$1" "$remark" >>"$records/times"
}

# Makes the rest of a background function use only what the other steps leave of the processor.
give_way() {
  renice --priority 19 $BASHPID >/dev/null
}

# Starts a function, and keeps its output for `finish`.
in_background() {
  # Job control gives it a process group, by which `summarise` can stop all of it.
  set -m
  remark=" (in the background)" "$1" </dev/null >"$records/$1" 2>&1 &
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
  printf '\n== Time of each step\n'
  cat "$records/times" 2>/dev/null || true
  printf '%5d s  in all\n' $SECONDS
  rm -rf "$records"
}
trap summarise EXIT
