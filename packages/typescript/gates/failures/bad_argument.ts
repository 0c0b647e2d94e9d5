import { files } from "gg";

type Page = {
  offset: number;
};

const page: Page = { offset: -1 };
files.readFile("notes.txt", page); // ### program_api_error "(?s)invalid-argument.*offset must be a whole number that is not negative, not -1"
