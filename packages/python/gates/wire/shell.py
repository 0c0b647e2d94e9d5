import gg

gg.shell.run("true")
gg.shell.run("exit 3", timeout_secs=20.5)
gg.shell.run("cat", stdin="café")
