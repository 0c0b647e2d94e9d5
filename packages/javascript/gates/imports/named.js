const label = "label";
views.openText(label, "body"); // ### program_unknown_name "(?s)ReferenceError: views is not defined.*import \{ views \}"
