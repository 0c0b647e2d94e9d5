#!/usr/bin/env bash
# Runs RuboCop over the arm's Ruby, and has RBS validate the SDK's signatures and parse every other.
set -euo pipefail
native=$(realpath "$RUBY") debian=$TEST_TMPDIR/usr
export HOME=$TEST_TMPDIR LANG=C.UTF-8
cp -RL "$(dirname "$RUBOCOP")/.." "$debian"
# One of Debian's libraries looks for its data in /usr, or else here.
ln -s "$debian/share/ruby-unicode-display-width" "$debian/lib/ruby/data"
cp -RL packages/ruby "$TEST_TMPDIR/arm"
cp -L examples/*.rb "$TEST_TMPDIR/arm"
cd "$TEST_TMPDIR/arm"

GEM_PATH=$debian/share/rubygems-integration/all: RUBYLIB=$debian/lib/ruby/vendor_ruby "$native" -W0 "$debian/bin/rubocop" --cache false

mkdir sig
"$native" reflector/reflect.rb rbs sdk/gg.rb >sig/gg.rbs
"$native" -e 'load Gem.bin_path("rbs", "rbs")' -- -I sig validate --exit-error-on-syntax-error
grep -rhE '^ *#: ' --include='*.rb' . | "$native" -rrbs -e 'ARGF.each { RBS::Parser.parse_method_type(_1.sub("#: ", ""), require_eof: true) }'
