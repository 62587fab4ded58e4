/** A web page beside the essay. It loads nothing from outside the extension, and runs no script but ours. */

import * as vscode from "vscode";

export class SidePanel implements vscode.Disposable {
  private panel: vscode.WebviewPanel | undefined;
  private readonly received = new vscode.EventEmitter<unknown>();
  private readonly media: vscode.Uri;

  readonly onDidReceiveMessage = this.received.event;

  /** `script` names a file in the media folder. Without one, scripts are switched off. */
  constructor(
    private readonly viewType: string,
    extension: vscode.Uri,
    private readonly script?: string,
  ) {
    this.media = vscode.Uri.joinPath(extension, "media");
  }

  get isOpen(): boolean {
    return this.panel !== undefined;
  }

  show(title: string, body: string): void {
    const panel = (this.panel ??= this.create(title));
    panel.title = title;
    panel.webview.html = this.page(panel.webview, body);
    panel.reveal(undefined, true);
  }

  update(title: string, message: unknown): void {
    if (this.panel) {
      this.panel.title = title;
      void this.panel.webview.postMessage(message);
    }
  }

  dispose(): void {
    this.panel?.dispose();
  }

  private create(title: string): vscode.WebviewPanel {
    const panel = vscode.window.createWebviewPanel(
      this.viewType,
      title,
      { viewColumn: columnBesideEssay(), preserveFocus: true },
      { enableScripts: this.script !== undefined, enableForms: false, localResourceRoots: [this.media] },
    );
    panel.webview.onDidReceiveMessage((message) => this.received.fire(message));
    panel.onDidDispose(() => (this.panel = undefined));
    return panel;
  }

  private page(webview: vscode.Webview, body: string): string {
    const address = (file: string) => webview.asWebviewUri(vscode.Uri.joinPath(this.media, file));
    const policy = `default-src 'none'; style-src ${webview.cspSource} 'unsafe-inline'; script-src ${webview.cspSource}`;
    return `<!DOCTYPE html>
      <html lang="en">
      <head>
        <meta charset="utf-8">
        <meta http-equiv="Content-Security-Policy" content="${policy}">
        <link rel="stylesheet" href="${address("panel.css")}">
      </head>
      <body>
        <main>${body}</main>
        ${this.script ? `<script src="${address(this.script)}"></script>` : ""}
      </body>
      </html>`;
  }
}

/** Panels share one column, instead of each opening another beside the last. */
function columnBesideEssay(): vscode.ViewColumn {
  const { activeTab, viewColumn } = vscode.window.tabGroups.activeTabGroup;
  return activeTab?.input instanceof vscode.TabInputWebview ? viewColumn : vscode.ViewColumn.Beside;
}
