IMPORT

const text = ACCESS();
gg.views.openText("marker", text); // ### transpile_compile "Cannot find name 'gg'"
