#!/bin/sh
# Usage: sh test.sh

status=0

expect() {
  got=$(sh clock.sh "$1")
  if [ "$got" = "$2" ]; then
    echo "ok    $1 is $2"
  else
    echo "FAIL  $1 should be $2, not $got"
    status=1
  fi
}

expect 59 0:00:59
expect 754 0:12:34
expect 3725 1:02:05
exit "$status"
