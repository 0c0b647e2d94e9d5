import gg

gg.files.edit_file("sum.sh", " - ", " + ")
if gg.shell.run("sh test.sh").exit_code == 0:
    gg.session.finish("The test passes.")
