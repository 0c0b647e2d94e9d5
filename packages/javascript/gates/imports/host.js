// Only the SDK reaches the host.
import { feedback } from "gg-internal:host"; // ### program_unknown_name "could not load module 'gg-internal:host'"

feedback.exit(3);
