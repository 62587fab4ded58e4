/** One translucent layer of the types' theme colours. A second layer deepens the first. */

import * as vscode from "vscode";
import { type Element, ELEMENT_TYPES, toEditorRange } from "../protocol";

export class Tints implements vscode.Disposable {
  private readonly decorations = ELEMENT_TYPES.map((type) => ({
    type,
    decoration: vscode.window.createTextEditorDecorationType({
      backgroundColor: new vscode.ThemeColor(`suasion.${type}Background`),
      rangeBehavior: vscode.DecorationRangeBehavior.ClosedClosed,
    }),
  }));

  paint(editor: vscode.TextEditor, elements: Element[]): void {
    for (const { type, decoration } of this.decorations) {
      const ranges = elements.filter((element) => element.type === type).flatMap((element) => element.ranges);
      editor.setDecorations(decoration, ranges.map(toEditorRange));
    }
  }

  dispose(): void {
    this.decorations.forEach(({ decoration }) => decoration.dispose());
  }
}

export function tintsAreOn(): boolean {
  return vscode.workspace.getConfiguration("suasion").get("highlights", true);
}
