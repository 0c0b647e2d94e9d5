import gg

gg.shell.run("yes")
