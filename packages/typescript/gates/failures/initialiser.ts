interface Config {
  server: { port: number };
}

const config: Config = JSON.parse("{}");
console.log("loaded");
const port: number = config.server.port; // ### program_throw "TypeError: cannot read property 'port' of undefined"
console.log(port);
