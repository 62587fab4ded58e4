/** The running server and what it last said about each document. Every view draws from here. */

import * as vscode from "vscode";
import {
  DocumentHighlightRequest,
  type DocumentSymbol,
  DocumentSymbolRequest,
  ExecuteCommandRequest,
  State,
} from "vscode-languageclient/node";
import {
  type Analysis,
  analysisNotification,
  type ArgumentMap,
  mapRequest,
  type Review,
  reviewNotification,
  toEditorRange,
} from "./protocol";
import { SuasionClient } from "./server/client";
import { findServer, ServerPathError } from "./server/lookup";
import type { PrivateServer } from "./server/private-server";

export type Phase = "starting" | "needs-set-up" | "setting-up" | "running" | "stopped";

export class Session {
  private client: SuasionClient | undefined;
  private currentPhase: Phase = "starting";
  private isPaused = false;
  private restarts = Promise.resolve();
  private readonly analyses = new Map<string, Analysis>();
  private readonly changed = new vscode.EventEmitter<void>();
  private readonly analysed = new vscode.EventEmitter<vscode.Uri>();
  private readonly reviewed = new vscode.EventEmitter<Review>();

  /** Fires when the phase or any analysis changes. */
  readonly onDidChange = this.changed.event;
  readonly onDidAnalyse = this.analysed.event;
  readonly onDidReview = this.reviewed.event;

  constructor(
    private readonly version: string,
    private readonly privateServer: PrivateServer,
    private readonly log: vscode.LogOutputChannel,
  ) {}

  get phase(): Phase {
    return this.currentPhase;
  }

  get paused(): boolean {
    return this.isPaused;
  }

  analysisOf(document: vscode.TextDocument): Analysis | undefined {
    return this.analyses.get(document.uri.toString());
  }

  forget(document: vscode.TextDocument): void {
    this.analyses.delete(document.uri.toString());
  }

  /** Stops the server, runs `setUp` if given, and starts whichever server is then found. Restarts queue up. */
  restart(setUp?: () => Promise<void>): Promise<void> {
    this.restarts = this.restarts.then(async () => {
      try {
        await this.stop();
        if (setUp) {
          this.enter("setting-up");
          await setUp();
        }
        await this.start();
      } catch (error) {
        this.enter("stopped");
        void this.reportFailure(error);
      }
    });
    return this.restarts;
  }

  async stop(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    // A server that has crashed cannot be asked to shut down.
    await client?.dispose().catch((error) => this.log.warn(`The server did not stop cleanly: ${String(error)}`));
  }

  /** Runs the server's command `suasion.action.<name>`. */
  async act(name: string, ...args: unknown[]): Promise<void> {
    await this.client?.sendRequest(ExecuteCommandRequest.type, { command: `suasion.action.${name}`, arguments: args });
  }

  async setPaused(paused: boolean): Promise<void> {
    this.isPaused = paused;
    this.changed.fire();
    if (this.phase === "running") {
      await this.act("pause", paused);
    }
  }

  async argumentMap(uri: vscode.Uri): Promise<ArgumentMap | null> {
    return this.client?.isRunning() ? this.client.sendRequest(mapRequest, { uri: uri.toString() }) : null;
  }

  async outline(uri: vscode.Uri): Promise<vscode.DocumentSymbol[] | undefined> {
    const client = this.client;
    if (!client?.isRunning()) {
      return undefined;
    }
    const symbols = await client.sendRequest(DocumentSymbolRequest.type, { textDocument: { uri: uri.toString() } });
    return client.protocol2CodeConverter.asDocumentSymbols(symbols as DocumentSymbol[] | null);
  }

  /** The element at `position`, what it supports, and what supports it. */
  async family(uri: vscode.Uri, { line, character }: vscode.Position): Promise<vscode.Range[]> {
    const params = { textDocument: { uri: uri.toString() }, position: { line, character } };
    const found = this.client?.isRunning() ? await this.client.sendRequest(DocumentHighlightRequest.type, params) : [];
    return (found ?? []).map(({ range }) => toEditorRange(range));
  }

  private async start(): Promise<void> {
    this.enter("starting");
    const executable = await findServer(this.version, this.privateServer, this.log);
    if (!executable) {
      this.enter("needs-set-up");
      return;
    }
    const client = (this.client = new SuasionClient(executable, this.log));
    client.onNotification(analysisNotification, (analysis) => this.receive(analysis));
    client.onNotification(reviewNotification, (review) => this.reviewed.fire(review));
    client.onDidChangeState(({ newState }) => {
      if (client === this.client) {
        this.follow(newState);
      }
    });
    await client.start();
  }

  /** The client restarts a crashed server by itself, a few times, so the phase follows the client. */
  private follow(state: State): void {
    this.enter(state === State.Running ? "running" : state === State.Starting ? "starting" : "stopped");
    if (state === State.Running && this.paused) {
      void this.act("pause", true);
    }
  }

  private receive(analysis: Analysis): void {
    const uri = vscode.Uri.parse(analysis.uri);
    this.analyses.set(uri.toString(), analysis);
    this.analysed.fire(uri);
    this.changed.fire();
  }

  private enter(phase: Phase): void {
    this.currentPhase = phase;
    if (phase !== "running") {
      this.analyses.clear();
    }
    void vscode.commands.executeCommand("setContext", "suasion.running", phase === "running");
    this.changed.fire();
  }

  private async reportFailure(error: unknown): Promise<void> {
    this.log.error(String(error));
    if (error instanceof ServerPathError) {
      if (await vscode.window.showErrorMessage(error.message, "Open Settings")) {
        await vscode.commands.executeCommand("workbench.action.openSettings", "suasion.serverPath");
      }
    } else if (await vscode.window.showErrorMessage("Suasion could not start.", "Show Log")) {
      this.log.show();
    }
  }
}
