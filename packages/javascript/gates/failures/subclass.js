class ConfigError extends Error {
  constructor(key) {
    super(`${key} is not set`, { cause: new TypeError("no file") });
  }
}

throw new ConfigError("port"); // ### program_throw "(?s)ConfigError: port is not set.*Caused by TypeError: no file"
