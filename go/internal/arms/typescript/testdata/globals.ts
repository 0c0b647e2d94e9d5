import * as gg from "gg";
import { ApiError, type ErrorCode, files } from "gg";
import { openText } from "gg:views";

const code: ErrorCode = new ApiError("other", "tree", "no").code;
const entries: gg.files.DirEntry[] = structuredClone(files.listDir(gg.files.tree()));
const bytes = crypto.getRandomValues(new TextEncoder().encode(code));
await new Promise((resolve) => setTimeout(resolve, 1));
await new Promise<void>((resolve) => setTimeout(resolve, 1));
clearTimeout(setTimeout((n: number) => console.log(n), 1, 2));
queueMicrotask(() => openText(crypto.randomUUID(), new TextDecoder().decode(bytes) + entries.at(-1)?.name));
