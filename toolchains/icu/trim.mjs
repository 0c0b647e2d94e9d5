// trim.mjs LIBRARY DATA SOURCE LANGUAGE...: takes the archive of data out of ICU's shared LIBRARY, and writes to DATA what
// Intl needs of it for some languages. SOURCE is the C that links DATA in.
import { readFileSync, writeFileSync } from "node:fs";
import { basename } from "node:path";

const [libraryPath, dataPath, sourcePath, ...languages] = process.argv.slice(2);

const alignment = 16;
const localeBundle = /^(?:(?:brkitr|coll|curr|lang|region|unit|zone)\/)?([a-z]{2,3})(?:_\w*)?\.res$/;
const sharedBundle = /^(?:(?:brkitr|coll|curr|lang|region|unit|zone)\/)?(?:root|pool|res_index|supplementalData)\.res$/;
const tables = new Set([
  "brkitr/char.brk",
  "brkitr/sent.brk",
  "brkitr/sent_el.brk",
  "brkitr/word.brk",
  "brkitr/word_POSIX.brk",
  "coll/ucadata.icu",
  "dayPeriods.res",
  "grammaticalFeatures.res",
  "keyTypeData.res",
  "langInfo.res",
  "metaZones.res",
  "metadata.res",
  "nfkc.nrm",
  "numberingSystems.res",
  "pluralRanges.res",
  "plurals.res",
  // Some calendars spell their numbers by these rules.
  "rbnf/ja.res",
  "rbnf/res_index.res",
  "rbnf/root.res",
  "rbnf/zh.res",
  "rbnf/zh_Hant.res",
  "timezoneTypes.res",
  "units.res",
  "zoneinfo64.res",
]);

function wanted(path) {
  return tables.has(path) || sharedBundle.test(path) || languages.includes(localeBundle.exec(path)?.[1]);
}

/** An archive is a header, a count, the offsets of each item's name and bytes, the names, and the items. */
function read(library) {
  const start = library.indexOf("CmnD") - 12;
  const table = start + library.readUInt16LE(start);
  const offset = (index, column) => table + library.readUInt32LE(table + 4 + index * 8 + column * 4);
  // Nothing says where the last item ends, so it is left out. It is a locale of Zulu.
  const items = Array.from({ length: library.readUInt32LE(table) - 1 }, (_, index) => ({
    name: library.toString("latin1", offset(index, 0), library.indexOf(0, offset(index, 0))),
    bytes: library.subarray(offset(index, 1), offset(index + 1, 1)),
  }));
  return { header: library.subarray(start, table), items };
}

function write(header, items) {
  const names = Buffer.from(items.map(({ name }) => `${name}\0`).join(""));
  const table = Buffer.alloc(4 + items.length * 8);
  const padding = Buffer.alloc(alignment - ((header.length + table.length + names.length) % alignment));
  let nameAt = table.length;
  let bytesAt = table.length + names.length + padding.length;
  table.writeUInt32LE(items.length);
  items.forEach(({ name, bytes }, index) => {
    table.writeUInt32LE(nameAt, 4 + index * 8);
    table.writeUInt32LE(bytesAt, 8 + index * 8);
    nameAt += name.length + 1;
    bytesAt += bytes.length;
  });
  return Buffer.concat([header, table, names, padding, ...items.map(({ bytes }) => bytes)]);
}

const { header, items } = read(readFileSync(libraryPath));
// Such as icudt78l, where the last letter is the byte order.
const [folder] = items[0].name.split("/");
const kept = items.filter(({ name }) => wanted(name.slice(folder.length + 1)));
for (const path of [...tables, ...languages.map((language) => `${language}.res`)]) {
  if (!kept.some(({ name }) => name === `${folder}/${path}`)) throw new Error(`${libraryPath} has no ${path}`);
}
writeFileSync(dataPath, write(header, kept));
writeFileSync(
  sourcePath,
  `alignas(${alignment}) const unsigned char ${folder.slice(0, -1)}_dat[] = {\n#embed "${basename(dataPath)}"\n};\n`,
);
