/** Finding and running other programs, the same way on Linux, macOS and Windows. */

import { execFile } from "node:child_process";
import * as fs from "node:fs";
import * as os from "node:os";
import * as path from "node:path";

const WINDOWS = process.platform === "win32";
const PROBE_TIMEOUT_MS = 60_000;

/** An executable inside a Python virtual environment. */
export function environmentProgram(environment: string, name: string): string {
  return WINDOWS ? path.join(environment, "Scripts", `${name}.exe`) : path.join(environment, "bin", name);
}

/** Every executable of this name on PATH, and then in `extraFolders`. */
export function findPrograms(name: string, extraFolders: string[] = []): string[] {
  const folders = [...(process.env.PATH ?? "").split(path.delimiter), ...extraFolders];
  // A relative entry such as "." would let the open folder supply the program.
  return [...new Set(folders.filter((folder) => path.isAbsolute(folder)))]
    .map((folder) => path.join(folder, WINDOWS ? `${name}.exe` : name))
    .filter(isExecutable);
}

function isExecutable(file: string): boolean {
  try {
    fs.accessSync(file, fs.constants.X_OK);
    return !fs.lstatSync(file).isDirectory();
  } catch {
    return false;
  }
}

/** Runs a program without a shell and outside the workspace. A failure's message holds its standard error. */
export function run(
  program: string,
  args: string[],
  limits: { signal?: AbortSignal; timeout?: number },
): Promise<string> {
  return new Promise((resolve, reject) => {
    const options = { ...limits, cwd: os.homedir(), windowsHide: true, maxBuffer: 2 ** 24 };
    execFile(program, args, options, (error, stdout) => (error ? reject(error) : resolve(stdout.trim())));
  });
}

/** What a program prints, or nothing if it cannot run. */
export function probe(program: string, args: string[]): Promise<string | undefined> {
  return run(program, args, { timeout: PROBE_TIMEOUT_MS }).catch(() => undefined);
}
