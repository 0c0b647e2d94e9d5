const name = "a.txt";
path.extname(name); // ### program_unknown_name "(?s)path is not defined.*node:path"
