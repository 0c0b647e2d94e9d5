async function main() {
  await null;
  throw new Error("nobody waited"); // ### program_throw "in promise.*nobody waited"
}

main();
