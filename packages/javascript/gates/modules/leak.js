IMPORT

const text = ACCESS();
gg.views.openText("marker", text); // ### program_unknown_name "gg is not defined"
