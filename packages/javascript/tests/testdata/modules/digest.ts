import { createHash } from "node:crypto";

export const digest = (text: string): Buffer => createHash("md5").update(text).digest();
