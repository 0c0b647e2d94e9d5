#!/bin/sh
# Installs pandas into ./table, unless it has these requirements already. PYTHON names the interpreter to make it with.
set -eu
requirements=$(dirname "$0")/requirements.txt
if cmp -s "$requirements" table/requirements.txt; then
  exit
fi
python=${PYTHON:-python3}
"$python" -c 'import sys; sys.version_info[:2] == (3, 14) or sys.exit("This needs Python 3.14. Name one in PYTHON.")'
rm -rf table
"$python" -m venv table
table/bin/pip install --quiet --disable-pip-version-check --no-deps --require-hashes --only-binary :all: --requirement "$requirements"
cp "$requirements" table/requirements.txt
