/** The extension's own copy of the server, built from the wheel and the pins that it carries. */

import * as fs from "node:fs/promises";
import * as path from "node:path";
import type * as vscode from "vscode";
import type { Command, Installer } from "./installers";
import { environmentProgram, run } from "./programs";

const FOLDER_PREFIX = "server-";
// Written last, so that an interrupted set-up is never mistaken for a finished one.
const READY_MARK = "ready";

export class PrivateServer {
  private readonly storage: string;
  private readonly carried: string;

  constructor(
    context: vscode.ExtensionContext,
    private readonly log: vscode.LogOutputChannel,
  ) {
    this.storage = context.globalStorageUri.fsPath;
    this.carried = context.asAbsolutePath(path.join("dist", "server"));
  }

  /** The executable of a finished set-up of the carried wheel. */
  async find(): Promise<string | undefined> {
    const prefix = await this.currentPrefix();
    const environment = (await this.finishedFolders()).find((folder) => path.basename(folder).startsWith(prefix));
    return environment && environmentProgram(environment, "suasion");
  }

  /** Whether the only finished set-ups belong to other builds of the extension. */
  async isOutdated(): Promise<boolean> {
    return (await this.finishedFolders()).length > 0 && !(await this.find());
  }

  async install(installer: Installer, report: (step: string) => void, signal: AbortSignal): Promise<void> {
    const replaced = await this.finishedFolders();
    await fs.mkdir(this.storage, { recursive: true });
    // A folder of its own, because two windows may be setting up at once.
    const environment = await fs.mkdtemp(path.join(this.storage, await this.currentPrefix()));
    const wheels = (await fs.readdir(this.carried)).filter((name) => name.endsWith(".whl"));
    const steps: [string, Command][] = [
      ["preparing Python", installer.create(environment)],
      ["downloading libraries", installer.install(environment, ["-r", path.join(this.carried, "requirements.txt")])],
      [
        "installing the model",
        installer.install(environment, ["--no-deps", ...wheels.map((name) => path.join(this.carried, name))]),
      ],
      ["checking", [environmentProgram(environment, "suasion"), "--version"]],
    ];
    try {
      for (const [index, [title, [program, ...args]]] of steps.entries()) {
        report(`${title} (step ${index + 1} of ${steps.length})`);
        this.log.info(`Running ${[program, ...args].join(" ")}`);
        await run(program, args, { signal });
      }
      await fs.writeFile(path.join(environment, READY_MARK), "");
    } catch (error) {
      await this.remove(environment);
      throw error;
    }
    await Promise.all(replaced.map((folder) => this.remove(folder)));
  }

  /** The build's fingerprint tells two wheels apart even when they share a version number. */
  private async currentPrefix(): Promise<string> {
    const fingerprint = await fs.readFile(path.join(this.carried, "fingerprint"), "utf8");
    return `${FOLDER_PREFIX}${fingerprint.trim()}-`;
  }

  private async finishedFolders(): Promise<string[]> {
    const names = await fs.readdir(this.storage).catch(() => []);
    const folders = names.filter((name) => name.startsWith(FOLDER_PREFIX)).map((name) => path.join(this.storage, name));
    const finished = await Promise.all(folders.map((folder) => exists(path.join(folder, READY_MARK))));
    return folders.filter((_, index) => finished[index]);
  }

  private async remove(folder: string): Promise<void> {
    try {
      await fs.rm(path.join(folder, READY_MARK), { force: true });
      await fs.rm(folder, { recursive: true, force: true });
    } catch (error) {
      // Windows refuses while another window still runs that server.
      this.log.warn(`Could not remove ${folder}: ${String(error)}`);
    }
  }
}

function exists(file: string): Promise<boolean> {
  return fs.access(file).then(
    () => true,
    () => false,
  );
}
