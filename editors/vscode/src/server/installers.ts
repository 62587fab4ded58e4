/** The tools that can build a Python environment: uv, or Python's own venv and pip. */

import * as os from "node:os";
import * as path from "node:path";
import { environmentProgram, findPrograms, probe } from "./programs";

export type Command = [program: string, ...args: string[]];

export interface Installer {
  program: string;
  create(environment: string): Command;
  install(environment: string, what: string[]): Command;
}

// An editor started from the Dock or the Start menu may not have these on its PATH.
const USUAL_FOLDERS = [
  path.join(os.homedir(), ".local", "bin"),
  path.join(os.homedir(), ".cargo", "bin"),
  ...(process.platform === "darwin" ? ["/opt/homebrew/bin", "/usr/local/bin"] : []),
];
const PYTHON_NAMES = ["python3", "python", "py", "python3.14", "python3.13", "python3.12", "python3.11"];
// Debian and Ubuntu ship Python without ensurepip, and it then cannot make an environment.
const PYTHON_CHECK = "import sys, venv, ensurepip; print(sys.version_info >= (3, 11))";

export async function findInstaller(): Promise<Installer | undefined> {
  const [uv] = findPrograms("uv", USUAL_FOLDERS);
  if (uv) {
    return uvInstaller(uv);
  }
  for (const python of PYTHON_NAMES.flatMap((name) => findPrograms(name, USUAL_FOLDERS))) {
    if ((await probe(python, ["-I", "-c", PYTHON_CHECK])) === "True") {
      return pipInstaller(python);
    }
  }
  return undefined;
}

function uvInstaller(uv: string): Installer {
  return {
    program: uv,
    create: (environment) => [uv, "venv", "--no-project", "--python", ">=3.11", environment],
    install: (environment, what) => [uv, "pip", "install", "--compile-bytecode", "--python", environment, ...what],
  };
}

function pipInstaller(python: string): Installer {
  return {
    program: python,
    create: (environment) => [python, "-I", "-m", "venv", environment],
    install: (environment, what) => [environmentProgram(environment, "python"), "-I", "-m", "pip", "install", ...what],
  };
}
