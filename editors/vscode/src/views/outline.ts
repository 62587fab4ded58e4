/** The argument tree in the Outline view, kept up with the analysis. */

import * as vscode from "vscode";
import { DOCUMENT_SELECTOR } from "../documents";
import type { Session } from "../session";

export function showOutline(session: Session): vscode.Disposable {
  const shown = new WeakMap<vscode.TextDocument, { version: number; elements: string }>();
  const elementsOf = (document: vscode.TextDocument) => JSON.stringify(session.analysisOf(document)?.elements ?? []);
  let registration = register();

  function register(): vscode.Disposable {
    const provider: vscode.DocumentSymbolProvider = {
      async provideDocumentSymbols(document, cancellation) {
        await analysed(session, document, cancellation);
        if (cancellation.isCancellationRequested) {
          return undefined;
        }
        shown.set(document, { version: document.version, elements: elementsOf(document) });
        return session.outline(document.uri);
      },
    };
    return vscode.languages.registerDocumentSymbolProvider(DOCUMENT_SELECTOR, provider, { label: "Argument" });
  }

  /** As after a corrected label. VS Code asks about the same text again only when the providers change. */
  function refreshIfOutdated(uri: vscode.Uri): void {
    const document = vscode.workspace.textDocuments.find((open) => open.uri.toString() === uri.toString());
    const last = document && shown.get(document);
    if (document && last?.version === document.version && last.elements !== elementsOf(document)) {
      shown.delete(document);
      registration.dispose();
      registration = register();
    }
  }

  return vscode.Disposable.from({ dispose: () => registration.dispose() }, session.onDidAnalyse(refreshIfOutdated));
}

/** Resolves when the newest text has been analysed, or will not be. */
function analysed(session: Session, document: vscode.TextDocument, token: vscode.CancellationToken): Promise<void> {
  return new Promise((resolve) => {
    const listeners = vscode.Disposable.from(session.onDidChange(check), token.onCancellationRequested(check));
    check();

    function check(): void {
      const isComing = session.phase === "starting" || session.phase === "running";
      if (!isComing || token.isCancellationRequested || session.analysisOf(document)?.version === document.version) {
        listeners.dispose();
        resolve();
      }
    }
  });
}
