require "fileutils"
require "gg"

File.chmod(0o755, "run.sh")
FileUtils.cp("secret", "copy")
GG::Views.open_text("writable", %w[secret locked].map { |path| File.stat(path).mode.anybits?(0o200) }.join(" "))
GG::Views.open_text("found", Dir.glob("odd/**/*.txt").size.to_s)
