import { cpp } from "@codemirror/lang-cpp";
import { go } from "@codemirror/lang-go";
import { javascript } from "@codemirror/lang-javascript";
import { python } from "@codemirror/lang-python";
import { rust } from "@codemirror/lang-rust";
import { indentUnit } from "@codemirror/language";
import type { Extension } from "@codemirror/state";

const modes: Record<string, () => Extension> = {
  ".c": cpp,
  ".cpp": cpp,
  ".go": () => [go(), indentUnit.of("\t")],
  ".js": javascript,
  ".py": () => [python(), indentUnit.of("    ")],
  ".rs": () => [rust(), indentUnit.of("    ")],
  ".ts": () => javascript({ typescript: true }),
};

/** The grammar and indentation for a file's extension. One that is not known is plain text. */
export function modeOf(extension: string): Extension {
  return modes[extension]?.() ?? [];
}
