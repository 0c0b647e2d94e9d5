enum Level {
  Low,
  High,
}

class Gauge {
  constructor(private readonly level: Level) {}

  read(): never {
    throw new Error(`größe 🦀 ${Level[this.level]}`); // ### program_throw "Error: größe 🦀 High"
  }
}

new Gauge(Level.High).read();
