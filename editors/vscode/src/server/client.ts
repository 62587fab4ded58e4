/** The language client, fitted to Suasion. */

import * as os from "node:os";
import * as vscode from "vscode";
import {
  DocumentHighlightRequest,
  DocumentSymbolRequest,
  type DynamicFeature,
  type InitializeParams,
  LanguageClient,
  RevealOutputChannelOn,
  SemanticTokensRegistrationType,
  type StaticFeature,
} from "vscode-languageclient/node";
import { DOCUMENT_SELECTOR } from "../documents";

/** Standard features that this extension's views draw instead. */
const REPLACED_FEATURES: string[] = [
  // Tokens paint no backgrounds, and come from one provider only: ours would displace a LaTeX extension's.
  SemanticTokensRegistrationType.method,
  // VS Code's one colour, laid over the tints, would turn a claim into the colour of a position.
  DocumentHighlightRequest.method,
  // The outline must also follow an analysis that no edit came just before.
  DocumentSymbolRequest.method,
];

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

  override registerFeature(feature: StaticFeature | DynamicFeature<unknown>): void {
    if (!("registrationType" in feature && REPLACED_FEATURES.includes(feature.registrationType.method))) {
      super.registerFeature(feature);
    }
  }
}

/** A protocol trace would copy the essay into a log file. */
function withoutTrace(log: vscode.LogOutputChannel): vscode.LogOutputChannel {
  return Object.create(log, { trace: { value: () => undefined } });
}
