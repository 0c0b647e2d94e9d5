require "gg"

local = Time.at(1767297600)
GG::Views.open_text("time", "#{local.day} #{local.hour} #{Time.local(2026, 3, 8, 5).to_i}")
