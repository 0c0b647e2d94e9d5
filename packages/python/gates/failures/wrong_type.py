import gg

gg.views.open_text("total", 12)  ### program_throw "\^\nTypeError: body must be a str, not int"
