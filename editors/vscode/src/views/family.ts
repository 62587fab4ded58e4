/** Deepens the tints of the element under the cursor, of what it supports, and of what supports it. */

import * as vscode from "vscode";
import { toEditorRange } from "../protocol";
import type { Session } from "../session";
import { Tints, tintsAreOn } from "./tints";

export function showFamily(session: Session): vscode.Disposable {
  const tints = new Tints();
  let lit: vscode.TextEditor | undefined;
  let latestRequest = 0;

  function clear(): void {
    latestRequest++;
    if (lit) {
      tints.paint(lit, []);
      lit = undefined;
    }
  }

  async function light(editor: vscode.TextEditor): Promise<void> {
    const { document, selection } = editor;
    const analysis = session.analysisOf(document);
    const occurrences = vscode.workspace.getConfiguration("editor", document).get("occurrencesHighlight");
    const wanted = tintsAreOn() && occurrences !== "off";
    // Typing moves the cursor ahead of the analysis, so nothing flashes while the writer types.
    if (!wanted || !selection.isEmpty || analysis?.status !== "ok" || analysis.version !== document.version) {
      return clear();
    }
    const request = ++latestRequest;
    const family = await session.family(document.uri, selection.active);
    if (request === latestRequest) {
      if (lit !== editor) {
        clear();
      }
      lit = editor;
      const members = analysis.elements.filter(({ ranges: [first] }) =>
        family.some((range) => first && range.contains(toEditorRange(first))),
      );
      tints.paint(editor, members);
    }
  }

  return vscode.Disposable.from(
    tints,
    // The output panel is an editor too, and moves its own cursor.
    vscode.window.onDidChangeTextEditorSelection(({ textEditor }) =>
      textEditor === vscode.window.activeTextEditor ? light(textEditor) : undefined,
    ),
    session.onDidChange(clear),
    vscode.workspace.onDidChangeConfiguration(clear),
  );
}
