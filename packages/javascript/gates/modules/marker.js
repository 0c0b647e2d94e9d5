import * as gg from "gg";

gg.views.openText("loaded", "MARKER");

export function marker() {
  return "MARKER";
}
