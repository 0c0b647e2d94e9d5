import * as gg from "gg";
import * as awkward from "lib:awkward";

gg.views.openText("sum", String(awkward.getSum2({ a: 1.5, b: 2 })["sum-total"]));
gg.views.openText("note", awkward.getSum2({ a: 0, b: 5000000000, round: false }).note ?? "none");
awkward.getSum3();
awkward.getSum();
const { text } = awkward.filesRead({ "file-path": "a", filePath: "b", "max.lines": undefined });
gg.views.openText("text", text);
awkward.tool3dPrint({ "2sided": true });
awkward.class_({ type: "t", for: "f", self: "s", ["__proto__"]: "p" });
awkward.u5929U6c17({ größe: 1, 都市: text, 'a "b", \\c': "d" });
const picked = awkward.pick({ id: 7, owner: null, mode: "read-only", tags: [], counts: { "a-b": 1 } });
gg.views.openText("mode", picked.mode === "read-write" && picked.owner === null ? "yes" : "no");
const tree = awkward.tree({ root: { label: "a", children: [{ label: "b" }], next: { label: "c" } } });
gg.views.openText("leaf", tree.root.children?.[0].next?.label ?? "none");
awkward.move({ from: { x: 1, "y-pos": 2 }, to: { x: 3 }, extra: [1, "two"] });
awkward.broken({ any: 1 });
try {
  awkward.fail();
} catch (error) {
  if (!(error instanceof gg.ApiError)) throw error;
  gg.views.openText("caught", error.message);
}
