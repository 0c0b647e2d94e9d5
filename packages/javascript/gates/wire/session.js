import { session } from "gg";

try {
  session.approve();
} catch {}
try {
  session.requestChanges(["Add a test.", "Fix the typo."]);
} catch {}
session.giveUp("There is no disk.");
session.finish("All done.");
