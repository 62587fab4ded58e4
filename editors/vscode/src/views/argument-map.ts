/** The argument map beside the essay. It is redrawn after each analysis and follows the active essay. */

import * as vscode from "vscode";
import { documentName } from "../documents";
import { type ArgumentMap, toEditorRange } from "../protocol";
import type { Session } from "../session";
import { SidePanel } from "./side-panel";

/** Sent by media/map.js. */
type PageMessage = { kind: "loaded" } | { kind: "jump"; element: number };

export class ArgumentMapView implements vscode.Disposable {
  private essay: vscode.TextDocument | undefined;
  private map: ArgumentMap | null = null;
  private latestRequest = 0;
  private readonly panel: SidePanel;
  private readonly listeners: vscode.Disposable;

  constructor(
    private readonly session: Session,
    extension: vscode.Uri,
  ) {
    this.panel = new SidePanel("suasion.map", extension, "map.js");
    this.listeners = vscode.Disposable.from(
      this.panel.onDidReceiveMessage((message) => this.answer(message as PageMessage)),
      session.onDidAnalyse((uri) => this.follow(uri)),
      vscode.window.onDidChangeActiveTextEditor((editor) => editor && this.follow(editor.document.uri)),
    );
  }

  async show(essay: vscode.TextDocument): Promise<void> {
    this.essay = essay;
    this.panel.show(title(essay), "");
    await this.redraw();
  }

  dispose(): void {
    this.listeners.dispose();
    this.panel.dispose();
  }

  private async follow(changed: vscode.Uri): Promise<void> {
    const active = vscode.window.activeTextEditor?.document;
    if (active && this.session.analysisOf(active)?.status === "ok") {
      this.essay = active;
    }
    if (changed.toString() === this.essay?.uri.toString()) {
      await this.redraw();
    }
  }

  private async redraw(): Promise<void> {
    const essay = this.essay;
    if (!essay || !this.panel.isOpen) {
      return;
    }
    const request = ++this.latestRequest;
    const map = await this.session.argumentMap(essay.uri);
    if (request === this.latestRequest) {
      this.map = map;
      const reason = this.session.analysisOf(essay)?.message || "There is no argument to draw yet.";
      this.panel.update(title(essay), map ? { html: map.html } : { text: reason });
    }
  }

  private answer(message: PageMessage): Promise<void> {
    // VS Code reloads the page whenever its tab comes back into view.
    return message.kind === "loaded" ? this.redraw() : this.jumpTo(message.element);
  }

  private async jumpTo(element: number): Promise<void> {
    const range = this.map?.ranges[element];
    if (!this.essay || !range) {
      return;
    }
    const shown = vscode.window.visibleTextEditors.find((editor) => editor.document === this.essay);
    const editor = await vscode.window.showTextDocument(this.essay.uri, {
      viewColumn: shown?.viewColumn ?? vscode.ViewColumn.One,
    });
    // A cursor, not a selection: the next key would replace a selected passage.
    const passage = toEditorRange(range);
    editor.selection = new vscode.Selection(passage.start, passage.start);
    editor.revealRange(passage, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
  }
}

function title(essay: vscode.TextDocument): string {
  return `Map: ${documentName(essay.uri)}`;
}
