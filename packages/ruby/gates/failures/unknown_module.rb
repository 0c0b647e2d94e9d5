require "gg"

GG::FileSystem.list ### program_unknown_name "GG has: .*Files, "
