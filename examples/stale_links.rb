# Lists the links in the workspace's Markdown files that lead to no file.

require "gg"
require "pathname"

stale = GG::Files.glob("**/*.md", skip_ignored: true).flat_map do |page|
  GG::Files.read_file(page).contents.each_line.with_index(1).flat_map do |line, number|
    targets = line.scan(/\]\(([^)#\s]+)[^)]*\)/).flatten.grep_v(%r{\A(\w+:|/)})
    targets.reject { |target| (Pathname(page).dirname / target).exist? }.map { |target| "#{page}:#{number}: #{target}" }
  end
end
GG::Views.open_text("stale links", stale.empty? ? "None." : stale.join("\n"))
