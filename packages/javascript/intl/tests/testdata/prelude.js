// What comes before each program.
const shown = [];
const show = (...values) => shown.push(JSON.stringify(values));
const fails = (...actions) => {
  for (const action of actions) {
    let thrown = "nothing";
    try {
      action();
    } catch (error) {
      thrown = error.name;
    }
    show(`${action}`, thrown);
  }
};
// Node keeps a keyword in the resolved locale though an option has overridden it, which the standard forbids.
const settings = (service) => ({ ...service.resolvedOptions(), locale: undefined });
const moment = new Date("2026-03-08T09:05:07.089Z");
const locales = `ar ar-EG cs da de de-AT de-CH el en en-AU en-CA en-GB en-IN en-US es es-419 es-MX fi fr fr-CA he hi hu id it ja ja-JP ko nb nb-NO
  nl no pl pt-BR pt-PT ro ru sv-SE th tr uk vi zh zh-CN zh-HK zh-Hant zh-TW`.split(/\s+/);
Object.assign(globalThis, { show, fails, settings, moment, locales });
