/** The count of notes, or the reason for silence. Never the score, which belongs in the review. */

import * as vscode from "vscode";
import { currentDocument } from "../documents";
import type { Analysis } from "../protocol";
import type { Phase, Session } from "../session";
import { legendLine } from "./legend";

interface Status {
  icon: string;
  text: string;
  detail: string;
  command?: string;
}

const PHASES: Record<Exclude<Phase, "running">, Status> = {
  starting: { icon: "loading~spin", text: "starting", detail: "The server is starting." },
  "needs-set-up": {
    icon: "cloud-download",
    text: "set up",
    detail: "Click to set up, once.",
    command: "suasion.setUp",
  },
  "setting-up": { icon: "loading~spin", text: "setting up", detail: "This happens once.", command: "suasion.showLog" },
  stopped: {
    icon: "warning",
    text: "stopped",
    detail: "The server is not running. Click to restart it or see the log.",
  },
};

function describe(session: Session, analysis: Analysis | undefined): Status {
  if (session.phase !== "running") {
    return PHASES[session.phase];
  }
  if (session.paused) {
    return { icon: "debug-pause", text: "paused", detail: "Click to resume.", command: "suasion.togglePause" };
  }
  if (!analysis) {
    return { icon: "loading~spin", text: "reading", detail: "Suasion is reading this file." };
  }
  if (analysis.status !== "ok") {
    const text = analysis.status.replaceAll("-", " ").replace("english", "English");
    return { icon: analysis.status === "error" ? "warning" : "circle-slash", text, detail: analysis.message };
  }
  const text = `${analysis.notes || "no"} ${analysis.notes === 1 ? "note" : "notes"}`;
  return { icon: "comment-discussion", text, detail: "Click for the review, the argument map and more." };
}

export function showStatusBar(session: Session): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("status", vscode.StatusBarAlignment.Right, 101);
  item.name = "Suasion";

  function update(): void {
    const document = currentDocument();
    const analysis = document && session.analysisOf(document);
    const isEssay = analysis?.status === "ok";
    void vscode.commands.executeCommand("setContext", "suasion.essayActive", isEssay);
    if (!document) {
      item.hide();
      return;
    }
    const status = describe(session, analysis);
    const tooltip = new vscode.MarkdownString().appendText(status.detail);
    if (isEssay) {
      tooltip.supportHtml = true;
      tooltip.appendMarkdown(`\n\n${legendLine()}`);
    }
    item.text = `$(${status.icon}) Suasion: ${status.text}`;
    item.tooltip = tooltip;
    item.command = status.command ?? "suasion.showMenu";
    item.show();
  }

  update();
  return vscode.Disposable.from(
    item,
    session.onDidChange(update),
    vscode.window.onDidChangeActiveTextEditor(update),
    // Also fires when a document's language changes.
    vscode.workspace.onDidOpenTextDocument(update),
  );
}
