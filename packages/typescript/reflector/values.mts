// values.mjs DECLARATIONS...: prints, for a test to look for in the guest, the values that tsc lets a program name.
// Each is a list: a module of Node's or "globalThis", then a member of it, then its own members or its prototype's methods.
import ts from "typescript";

const program = ts.createProgram(ts.sys.args, { noLib: true, noResolve: true, strict: true, types: [] });
const checker = program.getTypeChecker();

const isRequired = (symbol: ts.Symbol): boolean => !(symbol.flags & ts.SymbolFlags.Optional) && !symbol.name.startsWith("_");
const membersOf = (symbol: ts.Symbol): ts.Symbol[] => checker.getTypeOfSymbol(symbol).getProperties().filter(isRequired);

function below(value: ts.Symbol): string[][] {
  return membersOf(value).flatMap((member) => {
    if (member.name !== "prototype") return [[value.name, member.name]];
    const methods = membersOf(member).filter((each) => each.flags & ts.SymbolFlags.Method);
    return methods.map((method) => [value.name, member.name, method.name]);
  });
}

const within = (owner: string, values: ts.Symbol[]): string[][] =>
  values.flatMap((value) => [[value.name], ...below(value)]).map((path) => [owner, ...path]);

const [file] = program.getSourceFiles();
if (!file) throw new Error("usage: values.mjs DECLARATIONS...");
const globals = checker
  .getSymbolsInScope(file, ts.SymbolFlags.Value)
  .filter((each) => /^\w+$/.test(each.name) && !/^global/.test(each.name));
const modules = checker.getAmbientModules().filter((each) => each.name.startsWith('"node:'));
const exported = (module: ts.Symbol): ts.Symbol[] => {
  const whole = module.exports?.get(ts.InternalSymbolName.ExportEquals);
  return membersOf(whole ?? module);
};
const paths = [...within("globalThis", globals), ...modules.flatMap((each) => within(JSON.parse(each.name), exported(each)))];
ts.sys.write(JSON.stringify(paths));
