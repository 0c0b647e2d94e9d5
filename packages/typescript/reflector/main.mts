// main.mjs LANGUAGE INDEX [LIBRARY]: prints the catalogue of the SDK whose module "gg" is the file INDEX, with LIBRARY's modules.
// It prints what it finds, faults included, and leaves the judging to the signature_catalogue rule.
import ts from "typescript";
import { moduleComment, prose } from "./comment.mjs";
import { dialects } from "./dialect.mjs";
import { reflectFunctions, reflectMethods } from "./functions.mjs";
import { readLibrary } from "./library.mjs";
import { Sdk } from "./sdk.mjs";
import { reflectTypes } from "./types.mjs";

const [language, index, library] = ts.sys.args;
if (language === undefined || index === undefined) throw new Error("usage: main.mjs LANGUAGE INDEX [LIBRARY]");

const dialect = dialects[language];
if (!dialect) throw new Error(`the SDK is not written in ${language}`);

const sdk = new Sdk(index, dialect);
const functions = sdk.modules.flatMap((module) => reflectFunctions(sdk, module));
const catalogue = {
  schema: 1,
  language,
  generatedFrom: `the TypeScript ${ts.version} compiler API, from the SDK's TSDoc comments`,
  modules: sdk.modules.map((module) => ({
    id: module.id,
    path: module.path,
    ...prose(moduleComment(module.file)),
    // With this one, a key such as gg.files.readFile is also the call.
    import: 'import * as gg from "gg";',
  })),
  libraries: library && [{ heading: "Node", names: Object.keys(readLibrary(library)).map((id) => `node:${id}`) }],
  functions: [...functions, ...sdk.modules.flatMap((module) => reflectMethods(sdk, module, functions))],
  types: sdk.modules.flatMap((module) => reflectTypes(sdk, module)),
};
ts.sys.write(JSON.stringify(catalogue));
