/** Wires the parts together. All analysis happens in the server; this extension only finds it and draws. */

import * as vscode from "vscode";
import { registerCommands } from "./commands";
import { PrivateServer } from "./server/private-server";
import { Session } from "./session";
import { SetUp } from "./set-up";
import { showFamily } from "./views/family";
import { showHighlights } from "./views/highlights";
import { showOutline } from "./views/outline";
import { showReviews } from "./views/review";
import { showStatusBar } from "./views/status-bar";

let activeSession: Session | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel("Suasion", { log: true });
  const privateServer = new PrivateServer(context, log);
  const session = (activeSession = new Session(context.extension.packageJSON.version, privateServer, log));
  const setUp = new SetUp(session, privateServer, context.globalState, log);

  context.subscriptions.push(
    log,
    showHighlights(session),
    showFamily(session),
    showOutline(session),
    showStatusBar(session),
    showReviews(session, context.extensionUri),
    registerCommands(session, setUp, context.extensionUri, log),
    session.onDidChange(() => setUp.offer()),
    vscode.window.onDidChangeActiveTextEditor(() => setUp.offer()),
    vscode.workspace.onDidChangeTextDocument(() => setUp.offer()),
    vscode.workspace.onDidCloseTextDocument((document) => session.forget(document)),
    vscode.workspace.onDidChangeConfiguration((event) => {
      if (event.affectsConfiguration("suasion.serverPath")) {
        void session.restart();
      }
    }),
  );
  void session.restart();
}

export async function deactivate(): Promise<void> {
  await activeSession?.stop();
}
