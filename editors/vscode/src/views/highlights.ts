/** Tints each element with its type's theme colour. */

import * as vscode from "vscode";
import { ELEMENT_TYPES, toEditorRange } from "../protocol";
import type { Session } from "../session";

export function showHighlights(session: Session): vscode.Disposable {
  const decorations = ELEMENT_TYPES.map((type) => ({
    type,
    decoration: vscode.window.createTextEditorDecorationType({
      backgroundColor: new vscode.ThemeColor(`suasion.${type}Background`),
      rangeBehavior: vscode.DecorationRangeBehavior.ClosedClosed,
    }),
  }));

  function paint(): void {
    const enabled = vscode.workspace.getConfiguration("suasion").get("highlights", true);
    for (const editor of vscode.window.visibleTextEditors) {
      const analysis = enabled ? session.analysisOf(editor.document) : undefined;
      // The editor moves the old tints along with the text until the newer analysis arrives.
      if (analysis?.status === "ok" && analysis.version !== editor.document.version) {
        continue;
      }
      for (const { type, decoration } of decorations) {
        const elements = analysis?.elements.filter((element) => element.type === type) ?? [];
        editor.setDecorations(
          decoration,
          elements.flatMap((element) => element.ranges.map(toEditorRange)),
        );
      }
    }
  }

  return vscode.Disposable.from(
    ...decorations.map(({ decoration }) => decoration),
    session.onDidChange(paint),
    vscode.window.onDidChangeVisibleTextEditors(paint),
    vscode.workspace.onDidChangeConfiguration((event) => event.affectsConfiguration("suasion.highlights") && paint()),
  );
}
