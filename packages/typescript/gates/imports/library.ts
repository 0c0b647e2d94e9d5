const name: string = "a.txt";
path.extname(name); // ### transpile_compile "Cannot find name 'path'"
