import { ApiError, session } from "gg";

function withheld(call: () => void): void {
  try {
    call();
  } catch (error) {
    if (!(error instanceof ApiError) || error.code !== "unavailable") throw error;
  }
}

withheld(() => session.approve());
withheld(() => session.requestChanges(["Add a test.", "Fix the typo."]));
session.giveUp("There is no disk.");
session.finish("All done.");
