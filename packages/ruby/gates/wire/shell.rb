require "gg"

GG::Shell.run("true")
GG::Shell.run("exit 3", timeout_secs: 20.5)
GG::Shell.run("cat", stdin: "café")
server = GG::Shell.start("echo prêt; sleep 60")
GG::Shell.read(server, until: "prêt", timeout_secs: 20.5)
GG::Shell.read(server)
GG::Shell.stop(server)
