require "lib/awkward"

first = Lib::Awkward.annotate(id: 1)
Lib::Awkward.annotate(id: 2, note: first.note, "x-owner": first.extra["owner"])
