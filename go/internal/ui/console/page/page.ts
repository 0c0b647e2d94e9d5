// Runs on every page: notes where the console is, for an address that lacks its prefix to find it.

const prefix = /^\/~\w+/.exec(document.querySelector<HTMLAnchorElement>("a.brand")?.pathname ?? "")?.[0];
try {
  if (prefix) localStorage.setItem("gg.prefix", prefix);
} catch (error) {
  console.warn("the console's address was not kept:", error);
}

export {};
