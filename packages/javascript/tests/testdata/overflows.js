// Each way to recurse must meet the guest's own limit before wasmtime's, which cannot be caught.
const deep = 50_000;
const nest = (wrap) => Array.from({ length: deep }).reduce(wrap, 0);
const recursions = {
  call: function call() {
    call();
  },
  construct: function Construct() {
    new Construct();
  },
  callback: function callback() {
    [0].map(callback);
  },
  spread: function spread(...rest) {
    spread(...rest);
  },
  getter() {
    const object = {
      get again() {
        return this.again;
      },
    };
    return object.again;
  },
  coercion() {
    const object = { toString: () => `${object}` };
    return `${object}`;
  },
  generator() {
    function* again() {
      yield* again();
    }
    return [...again()];
  },
  proxy: () => nest((inner) => new Proxy(inner || {}, {})).key,
  sort: function sort() {
    [1, 2].sort(sort);
  },
  replace: function replace() {
    "a".replace(/a/, replace);
  },
  join: () => nest((inner) => [inner]).join(),
  flat: () => nest((inner) => [inner]).flat(Infinity),
  stringify: () => JSON.stringify(nest((inner) => [inner])),
  parse: () => JSON.parse("[".repeat(deep)),
  brackets: () => Function("(".repeat(deep)),
  blocks: () => Function("{".repeat(deep)),
  operators: () => Function("!".repeat(deep)),
  arrows: () => Function("a=>".repeat(deep)),
  groups: () => new RegExp("(?:".repeat(deep)),
};
for (const [name, recurse] of Object.entries(recursions)) {
  console.log(name);
  try {
    recurse();
  } catch (error) {
    if (/stack/.test(error.message)) continue;
    throw error;
  }
  throw new Error(`${name} did not overflow`);
}

async function crawl() {
  await crawl();
}
await crawl().catch(() => {});
