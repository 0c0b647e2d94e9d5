import * as awkward from "lib:awkward";

const newest = awkward.newest();
if (!JSON.stringify(newest).includes("9007199254740993")) throw new Error("the result cannot be shown");
awkward.fetch({ id: newest.id, raw: newest.raw });
