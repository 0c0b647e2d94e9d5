async function load() {
  try {
    await null;
    throw { reason: "no data" }; // ### program_throw "\{ reason: 'no data' \}"
  } finally {
    console.log("done");
  }
}

await load();
