require "gg"
require "open3"

def raised
  yield
rescue StandardError => e
  e
end

`echo é; exit 3` => "é\n"
[$?.exitstatus, $?.success?, Process.last_status.to_i] => [3, false, 768]
[system("true"), system("exit 1"), system("no-such-program")] => [true, false, nil]
raised { `no-such-program` } => Errno::ENOENT
raised { system("exit 2", exception: true) } => RuntimeError
raised { system("true", rlimit_cpu: 1) } => ArgumentError

awkward = "a 'b' $(c); *"
Open3.capture2("printf", "%s", awkward).first => ^awkward
IO.popen(["printf", "%s", awkward], &:read) => ^awkward
Open3.capture3({ "WORD" => awkward }, 'cat; printf %s "$WORD" >&2', stdin_data: "in") => ["in", ^awkward, _]
Open3.capture2e("echo 1; echo 2 >&2; echo 3").first => "1\n2\n3\n"
Open3.popen3("sort") do |input, out, _, waiter|
  input.puts "b", "a"
  input.close
  [out.read, waiter.value.success?] => ["a\nb\n", true]
end

Dir.mkdir("inner folder")
ENV["SHARED"] = "yes"
Dir.chdir("inner folder") { system("echo $SHARED", out: "note") }
File.read("inner folder/note") => "yes\n"
Open3.capture2("ls", chdir: "inner folder").first => "note\n"
GG::Shell.run("kill -9 $$") => { exit_code: nil }
puts "done"
