IMPORT

ACCESS()
gg.views.open_text("leak", "leak")  ### program_unknown_name "NameError: name 'gg' is not defined"
