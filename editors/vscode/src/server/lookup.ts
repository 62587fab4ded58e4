/** Chooses the server: the user's setting, then PATH, then the private copy. Each step is logged. */

import * as os from "node:os";
import * as path from "node:path";
import * as vscode from "vscode";
import type { PrivateServer } from "./private-server";
import { findPrograms, probe } from "./programs";

/** The `serverPath` setting cannot be used. The message is for the writer. */
export class ServerPathError extends Error {}

export async function findServer(
  version: string,
  privateServer: PrivateServer,
  log: vscode.LogOutputChannel,
): Promise<string | undefined> {
  // The setting has machine scope, so no workspace can supply it.
  const setting = vscode.workspace.getConfiguration("suasion").get<unknown>("serverPath");
  if (typeof setting === "string" && setting.trim()) {
    const chosen = setting.trim().replace(/^~(?=[\\/])/, () => os.homedir());
    const fault = path.isAbsolute(chosen) ? await findFault(chosen, version) : "is not a full path";
    if (fault) {
      throw new ServerPathError(`The setting suasion.serverPath names ${chosen}, which ${fault}.`);
    }
    log.info(`Using the server from suasion.serverPath: ${chosen}`);
    return chosen;
  }
  const own = await privateServer.find();
  for (const candidate of [...findPrograms("suasion"), ...(own ? [own] : [])]) {
    const fault = await findFault(candidate, version);
    if (!fault) {
      log.info(`Using ${candidate === own ? "the private server" : "the server on PATH"}: ${candidate}`);
      return candidate;
    }
    log.warn(`Passing over ${candidate}, which ${fault}.`);
  }
  log.info("No usable server in suasion.serverPath, on PATH or in the extension's storage.");
  return undefined;
}

async function findFault(executable: string, wanted: string): Promise<string | undefined> {
  const found = (await probe(executable, ["--version"]))?.match(/^suasion (\S+)/)?.[1];
  if (!found) {
    return "does not run as Suasion";
  }
  return series(found) === series(wanted) ? undefined : `is version ${found}; this extension needs ${series(wanted)}.x`;
}

/** Patch releases keep the protocol. */
function series(version: string): string {
  return version.split(".").slice(0, 2).join(".");
}
