import { files } from "gg";

interface Settings {
  path: string;
}

function load(settings: Settings): files.FileRead {
  return files.readFile(settings.path); // ### program_api_error "(?s)not-found.*missing\.txt"
}

load({ path: "missing.txt" });
