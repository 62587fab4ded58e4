/** Shows each review that the server sends, whether a command or the code lens asked for it. */

import * as vscode from "vscode";
import { documentName } from "../documents";
import type { Session } from "../session";
import { SidePanel } from "./side-panel";

export function showReviews(session: Session, extension: vscode.Uri): vscode.Disposable {
  const panel = new SidePanel("suasion.review", extension);
  return vscode.Disposable.from(
    panel,
    session.onDidReview(async ({ uri, markdown }) => {
      // The server escapes what it quotes from the essay, and this panel runs no scripts.
      const html = await vscode.commands.executeCommand<string>("markdown.api.render", markdown);
      panel.show(`Review: ${documentName(vscode.Uri.parse(uri))}`, html);
    }),
  );
}
