[
  -> { File.delete("removed.txt") },
  -> { File.rename("renamed.txt", "TARGETS/moved") },
  -> { File.open("truncated.txt", File::RDONLY | File::TRUNC).close },
  -> { File.truncate("truncated.txt", 0) },
  -> { File.link("linked.txt", "TARGETS/link") && File.write("TARGETS/link", "changed") }
].each do |change|
  change.call
rescue SystemCallError
  next
end
