/** The commands in the palette. */

import * as vscode from "vscode";
import { currentDocument } from "./documents";
import type { Session } from "./session";
import type { SetUp } from "./set-up";
import { ArgumentMapView } from "./views/argument-map";
import { legendPage } from "./views/legend";
import { showMenu } from "./views/menu";
import { SidePanel } from "./views/side-panel";

export function registerCommands(
  session: Session,
  setUp: SetUp,
  extension: vscode.Uri,
  log: vscode.LogOutputChannel,
): vscode.Disposable {
  const map = new ArgumentMapView(session, extension);
  const legend = new SidePanel("suasion.legend", extension);
  const act = (action: string, ...args: string[]) =>
    withDocument((document) => session.act(action, document.uri.toString(), ...args));

  const commands: Record<string, () => unknown> = {
    showMenu: () => showMenu(session),
    showReview: act("review"),
    showMap: withDocument((document) => map.show(document)),
    showLegend: () => legend.show("Suasion Legend", legendPage()),
    toggleHighlights: () => toggleSetting("highlights"),
    toggleTypeLabels: () => toggleSetting("typeLabels"),
    togglePause: () => session.setPaused(!session.paused),
    analyseFile: act("setFile", "on"),
    switchFileOff: act("setFile", "off"),
    undo: act("undo"),
    reset: act("reset"),
    openSample: () => openSample(extension),
    setUp: () => setUp.run(),
    restart: () => session.restart(),
    showLog: () => log.show(),
  };
  const registered = Object.entries(commands).map(([name, run]) =>
    vscode.commands.registerCommand(`suasion.${name}`, run),
  );
  return vscode.Disposable.from(map, legend, ...registered);
}

function withDocument(run: (document: vscode.TextDocument) => Promise<void>): () => unknown {
  return () => {
    const document = currentDocument();
    return document
      ? run(document)
      : vscode.window.showInformationMessage("Open an essay first: plain text, Markdown, LaTeX or Typst.");
  };
}

async function toggleSetting(name: string): Promise<void> {
  const settings = vscode.workspace.getConfiguration("suasion");
  // A change to the user's value would have no effect while the workspace has one too.
  const inWorkspace = settings.inspect(name)?.workspaceValue !== undefined;
  const target = inWorkspace ? vscode.ConfigurationTarget.Workspace : vscode.ConfigurationTarget.Global;
  await settings.update(name, !settings.get(name), target);
}

/** Opens an unsaved copy, so that the writer can experiment freely. */
async function openSample(extension: vscode.Uri): Promise<void> {
  const bytes = await vscode.workspace.fs.readFile(vscode.Uri.joinPath(extension, "dist", "sample.md"));
  const content = Buffer.from(bytes).toString("utf8");
  const document = await vscode.workspace.openTextDocument({ language: "markdown", content });
  // Beside the walkthrough, if that is what asked.
  const onPage = vscode.window.tabGroups.activeTabGroup.activeTab && !vscode.window.activeTextEditor;
  await vscode.window.showTextDocument(document, onPage ? vscode.ViewColumn.Beside : vscode.ViewColumn.Active);
}
