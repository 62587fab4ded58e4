/** Tints each element with its type's theme colour. */

import * as vscode from "vscode";
import type { Session } from "../session";
import { Tints, tintsAreOn } from "./tints";

export function showHighlights(session: Session): vscode.Disposable {
  const tints = new Tints();

  function paint(): void {
    for (const editor of vscode.window.visibleTextEditors) {
      const analysis = tintsAreOn() ? session.analysisOf(editor.document) : undefined;
      // The editor moves the old tints along with the text until the newer analysis arrives.
      if (analysis?.status !== "ok" || analysis.version === editor.document.version) {
        tints.paint(editor, analysis?.elements ?? []);
      }
    }
  }

  return vscode.Disposable.from(
    tints,
    session.onDidChange(paint),
    vscode.window.onDidChangeVisibleTextEditors(paint),
    vscode.workspace.onDidChangeConfiguration((event) => event.affectsConfiguration("suasion.highlights") && paint()),
  );
}
