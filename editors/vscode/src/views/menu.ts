/** The actions behind the status bar item: only those that make sense just now. */

import * as vscode from "vscode";
import { currentDocument } from "../documents";
import type { Session } from "../session";

export async function showMenu(session: Session): Promise<void> {
  const document = currentDocument();
  const analysis = document && session.analysisOf(document);
  const isEssay = analysis?.status === "ok";
  const running = session.phase === "running";
  const actions: [offered: boolean, label: string, command: string][] = [
    [session.phase === "needs-set-up", "$(cloud-download) Set up", "suasion.setUp"],
    [analysis?.overrulable === true, "$(play) Analyse this file anyway", "suasion.analyseFile"],
    [isEssay && analysis.notes > 0, "$(comment-discussion) List the notes", "workbench.actions.view.problems"],
    [isEssay, "$(checklist) Show the review", "suasion.showReview"],
    [isEssay, "$(type-hierarchy-sub) Open the argument map", "suasion.showMap"],
    [isEssay, "$(symbol-color) Show the legend", "suasion.showLegend"],
    [isEssay, "$(paintcan) Toggle highlights", "suasion.toggleHighlights"],
    [isEssay, "$(tag) Toggle type labels", "suasion.toggleTypeLabels"],
    [isEssay, "$(circle-slash) Switch off for this file", "suasion.switchFileOff"],
    [analysis !== undefined, "$(discard) Undo my last choice in this file", "suasion.undo"],
    [running, session.paused ? "$(debug-continue) Resume" : "$(debug-pause) Pause", "suasion.togglePause"],
    [true, "$(debug-restart) Restart the server", "suasion.restart"],
    [true, "$(output) Show the log", "suasion.showLog"],
  ];
  const items = actions.filter(([offered]) => offered).map(([, label, command]) => ({ label, command }));
  const choice = await vscode.window.showQuickPick(items, { title: "Suasion", placeHolder: analysis?.message });
  if (choice) {
    await vscode.commands.executeCommand(choice.command);
  }
}
