#!/usr/bin/env bash
set -euo pipefail

expected() {
  echo "Expected $1"
  exit 1
}

folder="$TMPDIR/my backups"
mkdir -p "$folder/old" "$TMPDIR/empty"
kept=("a-2026-03-01.tar" "db-2026-02-11.tar" "notes.tar" "db-2020-01-01.tar.sum" "old/db-2019-05-05.tar")
pruned=("web site-2026-01-30.tar" "z's-2025-12-31.tar")
for name in "${kept[@]}" "${pruned[@]}"; do touch "$folder/$name"; done

for count in 0 two; do
  status=0
  bash prune.sh "$folder" "$count" || status=$?
  test "$status" = 2 || expected "prune.sh to exit with 2 for the count $count, and it exited with $status."
done
bash prune.sh "$TMPDIR/empty" 1 || expected "prune.sh to succeed on an empty folder."
bash prune.sh "$folder" 9 || expected "prune.sh to succeed when asked to keep 9 of 4 backups."
for name in "${pruned[@]}"; do test -e "$folder/$name" || expected "\"$name\" to stay when 9 of 4 backups are kept."; done

bash prune.sh "$folder" 2 || expected "prune.sh to succeed when asked to keep 2 of 4 backups."
for name in "${kept[@]}"; do test -e "$folder/$name" || expected "\"$name\" to stay when 2 backups are kept."; done
for name in "${pruned[@]}"; do test ! -e "$folder/$name" || expected "\"$name\" to be deleted when 2 backups are kept."; done
