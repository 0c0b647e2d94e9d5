const label = "label";
gg.views.openText(label, "body"); // ### program_unknown_name "(?s)ReferenceError: gg is not defined.*import \* as gg"
