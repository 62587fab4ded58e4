/** The language client, fitted to Suasion. */

import * as os from "node:os";
import * as vscode from "vscode";
import {
  type DynamicFeature,
  type InitializeParams,
  LanguageClient,
  RevealOutputChannelOn,
  SemanticTokensRegistrationType,
  type StaticFeature,
} from "vscode-languageclient/node";
import { DOCUMENT_SELECTOR } from "../documents";

export class SuasionClient extends LanguageClient {
  constructor(executable: string, log: vscode.LogOutputChannel) {
    super(
      "suasion",
      "Suasion",
      { command: executable, args: ["serve"], options: { cwd: os.homedir() } },
      {
        documentSelector: DOCUMENT_SELECTOR,
        initializationOptions: () => JSON.parse(JSON.stringify(vscode.workspace.getConfiguration().get("suasion"))),
        synchronize: { configurationSection: "suasion" },
        outputChannel: log,
        traceOutputChannel: withoutTrace(log),
        revealOutputChannelOn: RevealOutputChannelOn.Never,
      },
    );
  }

  protected override fillInitializeParams(params: InitializeParams): void {
    super.fillInitializeParams(params);
    params.capabilities.experimental = { suasion: true };
  }

  /**
   * Semantic tokens cannot paint backgrounds here, and VS Code takes them from one provider only:
   * ours would displace those of a LaTeX or Typst extension.
   */
  override registerFeature(feature: StaticFeature | DynamicFeature<unknown>): void {
    const method = "registrationType" in feature ? feature.registrationType.method : undefined;
    if (method !== SemanticTokensRegistrationType.method) {
      super.registerFeature(feature);
    }
  }
}

/** A protocol trace would copy the essay into a log file. */
function withoutTrace(log: vscode.LogOutputChannel): vscode.LogOutputChannel {
  return Object.create(log, { trace: { value: () => undefined } });
}
