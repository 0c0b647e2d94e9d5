#!/bin/sh
got=$(sh sum.sh 2 3)
[ "$got" = 5 ] || {
  echo "FAIL: 2 + 3 gave $got"
  exit 1
}
echo PASS
