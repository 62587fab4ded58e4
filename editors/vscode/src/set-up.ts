/** The one-time set-up as the writer meets it: an offer, progress, and one message if it cannot work. */

import * as vscode from "vscode";
import { looksLikeEssay } from "./documents";
import { findInstaller } from "./server/installers";
import type { PrivateServer } from "./server/private-server";
import type { Session } from "./session";

const DECLINED = "setUpDeclined";
const UV_INSTRUCTIONS = "https://docs.astral.sh/uv/getting-started/installation/";

export class SetUp {
  private offered = false;

  constructor(
    private readonly session: Session,
    private readonly privateServer: PrivateServer,
    private readonly memory: vscode.Memento,
    private readonly log: vscode.LogOutputChannel,
  ) {}

  /** Asks at most once per window, and only over something that reads like an essay. */
  async offer(): Promise<void> {
    const document = vscode.window.activeTextEditor?.document;
    if (this.offered || this.session.phase !== "needs-set-up" || this.memory.get(DECLINED)) {
      return;
    }
    if (!document || !looksLikeEssay(document)) {
      return;
    }
    this.offered = true;
    if (await this.privateServer.isOutdated()) {
      // The writer agreed before the extension was updated.
      return this.run();
    }
    const answer = await vscode.window.showInformationMessage(
      "Suasion needs a one-time set-up, which downloads some Python libraries into a folder of its own. " +
        "Your essay never leaves this computer.",
      "Set Up",
      "Not Now",
      "Don't Ask Again",
    );
    if (answer === "Set Up") {
      await this.run();
    } else if (answer === "Don't Ask Again") {
      await this.memory.update(DECLINED, true);
    }
  }

  async run(): Promise<void> {
    this.offered = true;
    if (this.session.phase !== "running") {
      // Search again first: another window may have set up in the meantime.
      await this.session.restart();
    }
    if (this.session.phase === "running") {
      void vscode.window.showInformationMessage("Suasion is set up. Open an essay to begin.");
    } else if (this.session.phase === "needs-set-up") {
      await this.session.restart(() => this.install());
    }
  }

  private async install(): Promise<void> {
    const options = { location: vscode.ProgressLocation.Notification, title: "Setting up Suasion", cancellable: true };
    await vscode.window.withProgress(options, async (progress, token) => {
      const cancellation = new AbortController();
      token.onCancellationRequested(() => cancellation.abort());
      const installer = await findInstaller();
      if (!installer) {
        void this.explainMissingInstaller();
        return;
      }
      this.log.info(`Setting up with ${installer.program}`);
      try {
        await this.privateServer.install(installer, (message) => progress.report({ message }), cancellation.signal);
        await this.memory.update(DECLINED, undefined);
      } catch (error) {
        this.log.error(String(error));
        if (!token.isCancellationRequested) {
          void this.explainFailure();
        }
      }
    });
  }

  private async explainMissingInstaller(): Promise<void> {
    const answer = await vscode.window.showErrorMessage(
      "Suasion needs uv, or Python 3.11 or later with its venv module. Install either one, then try again.",
      "Get uv",
      "Try Again",
    );
    if (answer === "Get uv") {
      await vscode.env.openExternal(vscode.Uri.parse(UV_INSTRUCTIONS));
    } else if (answer === "Try Again") {
      await this.run();
    }
  }

  private async explainFailure(): Promise<void> {
    const answer = await vscode.window.showErrorMessage(
      "Suasion's set-up did not finish. It needs the internet this once. The log has the details.",
      "Try Again",
      "Show Log",
    );
    if (answer === "Try Again") {
      await this.run();
    } else if (answer === "Show Log") {
      this.log.show();
    }
  }
}
