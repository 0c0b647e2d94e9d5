const label: string = "total";
gg.views.openText(label, "12"); // ### transpile_compile "Cannot find name 'gg'"
