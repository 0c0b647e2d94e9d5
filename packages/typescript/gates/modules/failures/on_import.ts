interface Settings {
  name: string;
}

const settings: Settings = JSON.parse("null");

const name = settings.name; // ### program_throw "cannot read property 'name' of null"

export const marker = (): string => name;
