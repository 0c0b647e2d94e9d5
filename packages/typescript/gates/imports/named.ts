const label: string = "total";
views.openText(label, "12"); // ### transpile_compile "Cannot find name 'views'"
