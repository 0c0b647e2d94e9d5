import * as awkward from "lib:awkward";

const first = awkward.annotate({ id: 1 });
awkward.annotate({ id: 2, note: first.note, "x-owner": first.owner });
