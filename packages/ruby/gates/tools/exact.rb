require "lib/awkward"

newest = Lib::Awkward.newest
Lib::Awkward.fetch(id: newest.id, raw: newest.raw)
