import * as self from "./program.js";

self.missing;
