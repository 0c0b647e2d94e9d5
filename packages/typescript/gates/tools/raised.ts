import * as awkward from "lib:awkward";

awkward.fail(); // ### program_api_error "on fire"
