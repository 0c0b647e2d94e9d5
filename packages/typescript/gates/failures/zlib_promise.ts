import { promisify } from "node:util";
import zlib from "node:zlib";

type Unused = string;

async function unpack() {
  return await promisify(zlib.gunzip)("not gzip"); // ### program_throw "incorrect header check"
}

await unpack();
