const { say } = require("gg/runtime");

module.exports = {
  EOL: "\n",
  arch: () => process.arch,
  availableParallelism: () => 1,
  constants: require("gg/constants").os,
  endianness: () => "LE",
  homedir() {
    if (!process.env.HOME) throw new Error(say.lacking("home directory, as a program reaches only the workspace and /tmp"));
    return process.env.HOME;
  },
  platform: () => process.platform,
  tmpdir: () => "/tmp",
  type: () => "Linux",
};
