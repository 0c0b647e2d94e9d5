const { list, pathOf, spelled } = require("gg/support/files");
const { requested } = require("gg/support/requests");

function opendir(path) {
  const left = list(pathOf(path), "opendir").reverse();
  const read = (encoding, count) => {
    const entries = left.splice(-count).reverse();
    return entries.length === 0 ? null : entries.flatMap(([name, type]) => [spelled(name, encoding), type]);
  };
  return { read: requested(2, read), close: requested(0, () => {}) };
}

module.exports = { opendir: requested(2, opendir), opendirSync: opendir };
