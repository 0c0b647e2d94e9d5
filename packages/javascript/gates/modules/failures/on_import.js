const settings = JSON.parse("null");

const name = settings.name; // ### program_throw "cannot read property 'name' of null"

export const marker = () => name;
