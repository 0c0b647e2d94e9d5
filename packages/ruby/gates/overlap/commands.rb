require "gg"

begun = ["FIRST", "SECOND"].map { |command| GG::Shell.run_async(command) }
GG::Views.open_text("outputs", begun.map { |each| each.value.output }.join)
