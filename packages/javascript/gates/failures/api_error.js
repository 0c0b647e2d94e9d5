import { files } from "gg";

function load(limit) {
  return files.readFile( // ### program_api_error "not-found.*missing\.txt"
    "missing.txt",
    { limit },
  );
}

load(3);
