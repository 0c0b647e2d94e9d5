interface Pause {
  milliseconds: number;
}

const pause: Pause = { milliseconds: 3_600_000 };
await new Promise((resolve) => setTimeout(resolve, pause.milliseconds)); // ### sandbox_timeout "(?i)time"
