/** Which documents Suasion looks at. */

import * as path from "node:path";
import * as vscode from "vscode";

const LANGUAGES = ["plaintext", "markdown", "latex", "tex", "typst", "quarto", "rmd"];
// Not `git:`, so the old side of a diff is left alone.
const SCHEMES = ["file", "untitled", "vscode-remote"];

export const DOCUMENT_SELECTOR = SCHEMES.flatMap((scheme) => LANGUAGES.map((language) => ({ scheme, language })));

export function isProse(document: vscode.TextDocument): boolean {
  return vscode.languages.match(DOCUMENT_SELECTOR, document) > 0;
}

const PROJECT_FILE = /^(readme|licen[cs]e|copying|notice|change(s|log)|contributing|code.of.conduct|security|todo)\b/i;
const CODE_OR_TABLE = /`[^`\n]+`|^\s*\|.*\|\s*$/m;
const NOT_A_PARAGRAPH = /^\s*([-*+#>|<]|\d+[.)])/;
const PARAGRAPH_WORDS = 40;
const SAMPLE_LINES = 200;

/**
 * A cautious guess, used only to decide whether to offer the set-up. Once the server runs, it decides what is an essay.
 */
export function looksLikeEssay(document: vscode.TextDocument): boolean {
  if (!isProse(document) || PROJECT_FILE.test(path.posix.basename(document.uri.path))) {
    return false;
  }
  const sample = document.getText(new vscode.Range(0, 0, SAMPLE_LINES, 0));
  return !CODE_OR_TABLE.test(sample) && sample.split(/\n\s*\n/).some(isProseParagraph);
}

function isProseParagraph(block: string): boolean {
  const text = block
    .split("\n")
    .filter((line) => !NOT_A_PARAGRAPH.test(line))
    .join(" ");
  return /[.?!]\s+\p{Lu}/u.test(text) && text.split(/\s+/).length >= PARAGRAPH_WORDS;
}

/** The document that a command means: the active one or, while a panel has the focus, the one beside it. */
export function currentDocument(): vscode.TextDocument | undefined {
  const active = vscode.window.activeTextEditor;
  const candidates = active && active.document.uri.scheme !== "output" ? [active] : vscode.window.visibleTextEditors;
  return candidates.map((editor) => editor.document).find(isProse);
}

export function documentName(uri: vscode.Uri): string {
  return path.posix.basename(uri.path);
}
