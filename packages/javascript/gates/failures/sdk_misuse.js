import { views } from "gg";

views.openText("total", 12); // ### program_api_error "body"
