import gg

for path in gg.files.glob("*"):
    try:
        gg.files.write_file(path, gg.files.read_file(path).contents.replace("old", "new"))
    except gg.ApiError as error:
        gg.views.open_text(path, error.message)
