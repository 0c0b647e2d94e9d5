require "fileutils"
require "find"
require "gg"
require "logger"
require "pathname"
require "tempfile"
require "tmpdir"

FileUtils.mkdir_p("a/b é")
File.write("a/b é/c.txt", "one\n", perm: 0o600)
File.write("a/b é/c.txt", "two\n", mode: "a")
FileUtils.cp_r("a", "copy", preserve: true)
[File.read("copy/b é/c.txt"), File.stat("copy/b é/c.txt").mode & 0o777] => ["one\ntwo\n", 0o600]
Find.find("copy").to_a => ["copy", "copy/b é", "copy/b é/c.txt"]
File.symlink("a", "link")
[File.symlink?("link"), File.realpath("link/b é")] => [true, "/workspace/a/b é"]
File.open("a/b é/c.txt", "a+") { |file| file.tap { _1.puts "three" }.tap(&:rewind).read } => "one\ntwo\nthree\n"
GG::Files.read_file(Pathname("a") / "b é/c.txt", offset: 2, limit: 1) => { contents: "two\n", total_lines: 3 }
GG::Files.list_dir("a") => [GG::Files::DirEntry[name: "b é", kind: :directory]]

Logger.new("run.log").info("logged")
File.read("run.log") => /INFO -- : logged/
Dir.mktmpdir { |folder| File.write("#{folder}/x", "") } => 0
Tempfile.create { |file| file.stat.mode & 0o777 } => 0o600
FileUtils.rm_rf(%w[a copy link run.log])
[Dir.children("."), File.exist?("")] => [[], false]

GG::Files.write_file("latin", "é".encode("ISO-8859-1"))
File.read("latin") => "é"
begin
  GG::Files.write_file("latin", "\xFF")
rescue ArgumentError => e
  e.message => "contents is not valid UTF-8"
  puts "done"
end
