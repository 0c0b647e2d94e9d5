import { ApiError, programs } from "gg";

programs.history();
try {
  programs.get("zz99");
} catch (error) {
  if (!(error instanceof ApiError) || error.code !== "not-found") throw error;
}
programs.rerun("the next program");
