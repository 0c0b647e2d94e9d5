require "gg"

EXAMPLE
