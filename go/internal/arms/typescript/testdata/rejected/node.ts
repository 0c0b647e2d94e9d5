import vm from "node:vm";
import { watch } from "node:fs";
import { createCipheriv } from "crypto";
import zlib from "node:zlib";

zlib.brotliCompressSync("a");
process.memoryUsage();
new Blob([]);
