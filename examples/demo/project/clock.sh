#!/bin/sh
# Usage: clock.sh SECONDS
# Prints a length of time as H:MM:SS.

hours=$(($1 / 3600))
minutes=$(($1 / 60))
seconds=$(($1 % 60))
printf '%d:%02d:%02d\n' "$hours" "$minutes" "$seconds"
