label = "label"
gg.views.open_text(label, "body")  ### program_unknown_name "name 'gg' is not defined"
