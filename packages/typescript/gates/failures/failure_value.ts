interface Job {
  name: string;
}

async function start(job: Job): Promise<void> {
  await Promise.resolve();
  throw new Error(`${job.name} was rejected`); // ### program_throw "Error: the upload was rejected"
}

start({ name: "the upload" });
