import gg

gg.shell.run("true")
gg.shell.run("exit 3", timeout_secs=20.5)
gg.shell.run("cat", stdin="café")
server = gg.shell.start("echo prêt; sleep 60")
gg.shell.read(server, until="prêt", timeout_secs=20.5)
gg.shell.read(server)
gg.shell.stop(server)
