// Node's URL keeps a serialised address and where its parts start. The parser is whatwg-url's.
const { URLImpl, basicURLParse, serializePath, serializeHost, serializeURL } = require("gg/vendor/url_parser");

const absent = 2 ** 32 - 1;
const schemes = ["http", undefined, "https", "ws", "ftp", "wss", "file"];
const setters = ["protocol", "host", "hostname", "port", "username", "password", "pathname", "search", "hash"];

const urlComponents = new Uint32Array(9);

/** Returns a URL's text, and leaves its parts in urlComponents. */
function publish(url) {
  const href = serializeURL(url);
  const schemeEnd = url.scheme.length + 1;
  const usernameEnd = url.host === null ? schemeEnd : schemeEnd + 2 + url.username.length;
  const hostStart = usernameEnd + (url.password ? url.password.length + 1 : 0);
  const hostEnd = url.host === null ? hostStart : hostStart + (url.username || url.password ? 1 : 0) + serializeHost(url.host).length;
  const queryEnd = href.length - (url.fragment === null ? 0 : url.fragment.length + 1);
  const pathEnd = queryEnd - (url.query === null ? 0 : url.query.length + 1);
  urlComponents.set([
    schemeEnd,
    usernameEnd,
    hostStart,
    hostEnd,
    url.port ?? absent,
    pathEnd - serializePath(url).length,
    url.query === null ? absent : pathEnd,
    url.fragment === null ? absent : queryEnd,
    schemes.indexOf(schemes.includes(url.scheme) ? url.scheme : undefined),
  ]);
  return href;
}

function read(input, base) {
  const baseURL = base === undefined ? undefined : basicURLParse(base.toWellFormed());
  return baseURL === null ? null : basicURLParse(input.toWellFormed(), { baseURL });
}

function parse(input, base, raise) {
  const url = read(input, base);
  if (url) return publish(url);
  if (!raise) return undefined;
  throw Object.assign(new TypeError("Invalid URL"), { code: "ERR_INVALID_URL", input }, base === undefined ? {} : { base });
}

function changed(href, changes) {
  const url = Object.assign(Object.create(URLImpl.prototype), { _url: basicURLParse(href), _query: {} });
  for (const [name, value] of Object.entries(changes)) url[name] = value.toWellFormed();
  return url._url;
}

function pathToFileURL(path, windows, hostname = "") {
  const escaped = (windows ? path.replaceAll("\\", "/") : path).replace(/[\t\n\r%\\[\]^|~]/g, (character) => {
    return `%${character.charCodeAt(0).toString(16).toUpperCase().padStart(2, "0")}`;
  });
  return publish(changed("file://", { pathname: escaped, hostname }));
}

const toUnicode = (domain) => require("gg/vendor/idna").toUnicode(domain).domain;

function format(href, fragment, unicode, search, auth) {
  const url = basicURLParse(href);
  if (!fragment) url.fragment = null;
  if (!search) url.query = null;
  if (!auth) url.username = url.password = "";
  if (unicode && typeof url.host === "string") url.host = toUnicode(url.host);
  return serializeURL(url);
}

function domainToASCII(domain) {
  const url = read(`ws://${domain}`);
  return url ? serializeHost(url.host) : "";
}

module.exports = {
  urlComponents,
  canParse: (input, base) => read(input, base) !== null,
  domainToASCII,
  domainToUnicode: (domain) => toUnicode(domainToASCII(domain)),
  format,
  parse,
  pathToFileURL,
  // The action after the setters replaces the whole address.
  update: (href, action, value) => (setters[action] ? publish(changed(href, { [setters[action]]: value })) : parse(value)),
};
